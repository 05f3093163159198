"""The errors that Polyseme raises. Each message names the cause and the remedy."""


class PolysemeError(Exception):
    """The base of all Polyseme's errors."""


class InputError(PolysemeError, ValueError):
    """A text, file or setting cannot be used as given."""


class NotInWordNetError(PolysemeError, LookupError):
    """WordNet 3.0 has no such word, sense or synset."""


class UnavailableError(PolysemeError):
    """A data file or an optional package is missing."""


def missing_extra(cause: str, extra: str) -> UnavailableError:
    return UnavailableError(f'{cause}; in a clone of Polyseme, run: pip install ".[{extra}]"')
