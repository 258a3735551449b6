"""The errors newsgauge raises. Each message names the cause and, where there is one, the fix."""


class NewsgaugeError(Exception):
    """Base of every error that is the user's to fix."""


class InputError(NewsgaugeError, ValueError):
    """A file, argument or request cannot be used as given."""


class LimitError(InputError):
    """Input is past a stated limit."""


class NotFoundError(InputError):
    """A named source or result does not exist."""


class ModelError(NewsgaugeError):
    """A model is missing, damaged or of a newer format."""


class StoreError(NewsgaugeError):
    """The store cannot be opened, read or written."""


class FetchError(NewsgaugeError):
    """An address could not be fetched, or its reply could not be understood."""


class MissingExtraError(NewsgaugeError):
    """A feature needs packages that a reader's install leaves out."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(
            f"{feature} needs the '{extra}' extra: "
            f"run pip install '.[{extra}]' in the newsgauge folder."
        )
