from corpusdb.cli.main import main

main()
