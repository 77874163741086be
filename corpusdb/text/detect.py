"""The language of a text, from its letter n-grams."""


def detect_language(text: str) -> str:
    import py3langid

    return str(py3langid.classify(text[:1000])[0])
