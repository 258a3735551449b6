"""The service's log, which never holds the address or text of a page."""

import logging
import traceback

# Gunicorn quotes the request line in these.
_QUOTING = ("Invalid request", "Error handling request")


def configure() -> None:
    """Print our messages and the server's. Other libraries log what they read, so drop theirs."""
    logging.getLogger().addHandler(logging.NullHandler())
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("[%(asctime)s] %(message)s", "%Y-%m-%d %H:%M:%S"))
    logging.getLogger(__package__).addHandler(handler)
    logging.getLogger("gunicorn.error").addFilter(_redact)


def without_message(error: BaseException) -> str:
    """A traceback that leaves out the error's own words, as they may quote a page."""
    return "".join(traceback.format_tb(error.__traceback__)) + type(error).__name__


def _redact(record: logging.LogRecord) -> bool:
    if str(record.msg).startswith(_QUOTING):
        record.msg, record.args, record.exc_info = "A request could not be read.", (), None
    return True
