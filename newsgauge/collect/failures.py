"""Failed fetches in plain words. No message holds an address, so all may be logged."""

import http.client
from datetime import datetime

import aiohttp

from ..errors import FetchError

_MEANINGS = {
    401: "The server demands a login",
    402: "The server demands a subscription",
    403: "The server refuses access",
    404: "The server has nothing at this address",
    410: "The server says this address is gone for good",
    451: "The server withholds this address for legal reasons",
}


class UnreachableError(FetchError):
    """No connection was made. This computer may be offline."""


class StatusError(FetchError):
    def __init__(self, status: int) -> None:
        meaning = _MEANINGS.get(status) or (
            "The server has a fault" if status >= 500 else "The server turned the request down"
        )
        code = f"HTTP {status} {http.client.responses.get(status, '')}".strip()
        super().__init__(f"{meaning} ({code}).")
        self.status = status


class HoldError(FetchError):
    """The server wants a rest: until the time that it named, if it named one."""

    def __init__(self, until: datetime | None, status: int | None = None) -> None:
        code = f" (HTTP {status})" if status else ""
        wait = f", so the next try waits until {until:%Y-%m-%d %H:%M:%S} UTC" if until else ""
        super().__init__(f"The server is busy or limits requests{code}{wait}.")
        self.until = until


def explain(error: Exception) -> FetchError:
    """What an error of the HTTP library means."""
    match error:
        case aiohttp.ClientConnectorDNSError():
            return UnreachableError("The host was not found. Check the address and the network.")
        case aiohttp.ClientConnectorCertificateError():
            return FetchError("The server's certificate is not valid.")
        case aiohttp.ClientSSLError():
            return FetchError("No secure connection could be made with the server.")
        case aiohttp.ClientConnectorError() | aiohttp.ConnectionTimeoutError():
            return UnreachableError("No connection could be made to the server.")
        case TimeoutError():
            return FetchError("The server timed out: it did not answer in time.")
        case ValueError():
            return FetchError("The address is not valid.")
    return FetchError("The server's reply was broken or cut off.")
