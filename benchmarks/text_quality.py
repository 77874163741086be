"""Lemma accuracy and sentence-splitting F1 on a treebank in CoNLL-U format.

python benchmarks/text_quality.py pl_pud.conllu.xz --language pl
"""

import argparse
import itertools
import lzma
from collections.abc import Iterator, Set
from pathlib import Path
from typing import NamedTuple

from corpusdb.text.filters.chain import Chain
from corpusdb.text.sentences import sentence_splitter
from corpusdb.text.words import clean

SENTENCES_PER_PARAGRAPH = 5
CHAINS = {
    "no lemmas": ("lowercase",),
    "ambiguous forms kept": ("lowercase", "morfeusz:ambiguous=keep"),
    "default chain": (),
}


class Treebank(NamedTuple):
    sentences: list[str]
    """Those that end in . ! or ?"""
    lemmas: list[tuple[str, str]]
    """Each alphabetic word with its lemma, split clitics aside."""


def read_treebank(path: Path) -> Treebank:
    data = path.read_bytes()
    text = (lzma.decompress(data) if path.suffix == ".xz" else data).decode("utf-8-sig")
    treebank = Treebank([], [])
    for line in text.splitlines():
        if line.startswith("# text =") and line.endswith((".", "!", "?")):
            treebank.sentences.append(clean(line.partition("=")[2]))
        elif line[:1].isdigit():
            number, form, lemma, _, tag, *_ = line.split("\t")
            if number.isdigit() and form.isalpha() and not tag.startswith("aglt"):
                treebank.lemmas.append((form, lemma))
    return treebank


def lemma_accuracy(treebank: Treebank, chain: Chain, language: str) -> float:
    forms, lemmas = zip(*treebank.lemmas, strict=True)
    pairs = zip(chain.terms(forms, language), lemmas, strict=True)
    return sum(terms == (lemma.lower(),) for terms, lemma in pairs) / len(forms)


def splitting_f1(treebank: Treebank, language: str) -> tuple[float, float]:
    """F1 over whole sentences, where both ends must be right, and over the inner boundaries."""
    gold: set[tuple[int, int, int]] = set()
    found: set[tuple[int, int, int]] = set()
    for first in range(0, len(treebank.sentences), SENTENCES_PER_PARAGRAPH):
        sentences = treebank.sentences[first : first + SENTENCES_PER_PARAGRAPH]
        gold.update(_spans(first, sentences))
        found.update(_spans(first, sentence_splitter(language)(" ".join(sentences))))
    boundaries = [{span[:2] for span in spans if span[1]} for spans in (gold, found)]
    return _f1(gold, found), _f1(*boundaries)


def _spans(paragraph: int, sentences: list[str]) -> Iterator[tuple[int, int, int]]:
    offsets = itertools.accumulate((len(sentence) + 1 for sentence in sentences), initial=0)
    return ((paragraph, start, end) for start, end in itertools.pairwise(offsets))


def _f1(gold: Set[object], found: Set[object]) -> float:
    return 2 * len(gold & found) / (len(gold) + len(found))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path, help="a .conllu or .conllu.xz file")
    parser.add_argument("--language", default="pl")
    arguments = parser.parse_args()
    treebank = read_treebank(arguments.treebank)
    print(f"Lemma accuracy on {len(treebank.lemmas):,} words")
    for name, specs in CHAINS.items():
        print(f"  {name:<22}{lemma_accuracy(treebank, Chain(specs), arguments.language):.2%}")
    whole, boundaries = splitting_f1(treebank, arguments.language)
    print(f"Splitting F1 on {len(treebank.sentences):,} sentences")
    print(f"  {'whole sentences':<22}{whole:.4f}\n  {'boundaries':<22}{boundaries:.4f}")


if __name__ == "__main__":
    main()
