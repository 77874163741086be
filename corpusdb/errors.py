"""The errors that users are meant to read. Anything else is a bug and keeps its traceback."""


class CorpusError(Exception):
    """A failure whose message names the cause and the next step."""


class InputError(CorpusError):
    """A file cannot be read. The message names the file, the place and the cause."""


class CutShortError(InputError):
    """A file ends too soon. All that came before is sound."""


class OptionError(CorpusError, ValueError):
    """An option is unknown, or its value is not allowed."""


class StaleError(CorpusError):
    """A stored result is older than what it was made from."""


class CorpusWarning(UserWarning):
    """The work went on, but the user should know something about it."""
