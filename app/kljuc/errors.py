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


class ConflictError(KljucError):
    """What is asked cannot be done in the present state."""


class BusyError(KljucError):
    """Too much work is waiting; the same request may succeed later."""


class UnavailableError(KljucError):
    """A server that the work needs does not answer; the same request may succeed later."""


class StorageError(KljucError):
    """The disk is full, or the model store refuses a write."""
