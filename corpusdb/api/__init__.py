"""The methods of `Corpus`, one module per topic. They only delegate."""
