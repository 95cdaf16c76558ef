"""Everything that Ključ raises on purpose. A message says what is wrong and where."""


class KljucError(Exception):
    pass


class InvalidInputError(KljucError, ValueError):
    """A text, an option or a file cannot be used as it is."""


class TooLargeError(InvalidInputError):
    """An input is past a limit."""


class NotFoundError(KljucError, LookupError):
    pass


class BadModelError(KljucError):
    """A model bundle is damaged, or was made by a newer release."""
