"""How often `detect_language` names the language of a JSONL set, beside py3langid alone.

python benchmarks/language_detection.py pl=wiki34-train.jsonl.xz en=20news-train.jsonl.xz
"""

import argparse
import random
from collections import Counter

import py3langid

from corpusdb.sources.inputs import find_inputs
from corpusdb.sources.options import ReadOptions
from corpusdb.text.detect import detect_language


def excerpt(text: str, length: int, generator: random.Random) -> str:
    words = text.split()
    start = generator.randrange(max(1, len(words) - length))
    return " ".join(words[start : start + length])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", metavar="LANGUAGE=FILE")
    parser.add_argument("--sample", type=int, help="use only this many documents of each set")
    arguments = parser.parse_args()
    detectors = {"corpusdb": detect_language, "py3langid": lambda text: py3langid.classify(text)[0]}
    print("language\twords\tdetector\tdocuments\tright\tlanguages named")
    for language, _, path in (given.partition("=") for given in arguments.sets):
        generator = random.Random(0)
        with find_inputs([path], ReadOptions())[0].open() as source:
            texts = [entry.text for entry in source.entries]
        texts = generator.sample(texts, min(len(texts), arguments.sample or len(texts)))
        for length in (None, 8, 3):
            cut = [excerpt(text, length, generator) if length else text for text in texts]
            for name, detect in detectors.items():
                named = Counter(map(detect, cut))
                right = f"{named[language] / len(cut):.2%}"
                print(language, length or "all", name, len(cut), right, len(named), sep="\t")


if __name__ == "__main__":
    main()
