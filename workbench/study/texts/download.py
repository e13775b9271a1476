"""One file over HTTP: retried as the server asks, and each failure with its own remedy."""

from collections.abc import Callable
from pathlib import Path
from time import monotonic, sleep
from typing import Any

from workbench.errors import InputError
from workbench.study.texts.sources import too_large
from workbench.text.readers.archives import LARGEST_FILE

Meter = Callable[[int, int], None]
"""Called often with the bytes that have come and those expected. It raises to stop the work."""
RETRIES = 5
BACKOFF = 1.0  # seconds, doubled at each retry, where the server names no time
LONGEST_WAIT = 120
_PATIENCE = 20  # seconds of silence from a server
_BUSY = (408, 429, 500, 502, 503, 504)
_MIRROR = "or set WORKBENCH_MIRROR to a copy of the files."
_PROXY = f"Check HTTPS_PROXY and HTTP_PROXY, with any user name and password in them, {_MIRROR}"


class ServerTrouble(InputError):
    """A failure that the server's other files are likely to meet too."""


def download(url: str, target: Path, meter: Meter) -> None:
    import requests

    with requests.Session() as session, target.open("wb") as file:
        for scheme in ("http://", "https://"):
            session.mount(scheme, requests.adapters.HTTPAdapter(max_retries=_retries(url, meter)))
        total = 0
        try:
            response = session.get(url, stream=True, timeout=_PATIENCE)
            _check_status(url, response)
            total = int(response.headers.get("content-length", 0))
            for chunk in response.iter_content(2**16) if total <= LARGEST_FILE else ():
                if file.write(chunk) and file.tell() > LARGEST_FILE:
                    break
                meter(min(file.tell(), total), total)
            if max(total, file.tell()) > LARGEST_FILE:
                raise too_large(url)
        except InputError:
            raise
        except (requests.RequestException, ValueError) as error:
            raise _explained(url, error, begun=total > 0) from error


def _retries(url: str, meter: Meter) -> Any:
    from urllib3.util import Retry

    class Interruptible(Retry):
        def sleep(self, response: Any = None) -> None:
            asked = self.get_retry_after(response) if response else None
            if asked and asked > LONGEST_WAIT:
                cause = f"the server is busy, and asks for a pause of {asked / 60:.0f} minutes"
                raise ServerTrouble(url, cause, f"Try again then, {_MIRROR}")
            until = monotonic() + (self.get_backoff_time() if asked is None else asked)
            while (left := until - monotonic()) > 0:
                meter(0, 0)
                sleep(min(left, 0.1))

    limits: dict[str, Any] = {"total": RETRIES, "connect": 1, "read": 1, "other": 0}
    return Interruptible(
        **limits, status_forcelist=_BUSY, backoff_factor=BACKOFF, raise_on_status=False
    )


def _check_status(url: str, response: Any) -> None:
    answer = f"{response.status_code} {response.reason}"
    if response.status_code in _BUSY:
        cause = f"the server is busy, and still answered {answer} after {RETRIES} more tries"
        raise ServerTrouble(url, cause, f"Try again in a few minutes, {_MIRROR}")
    if response.status_code == 407:
        raise ServerTrouble(url, f"the proxy answered {answer}", _PROXY)
    if not response.ok:
        raise InputError(url, f"the server answered {answer}", "Check the url.")


def _explained(url: str, error: Exception, begun: bool) -> InputError:
    from requests.exceptions import ProxyError, SSLError

    if isinstance(error, ProxyError):
        return ServerTrouble(url, "the proxy could not be reached, or refused", _PROXY)
    if isinstance(error, SSLError):
        remedy = (
            "Check this computer's clock. If your institution signs web traffic itself, set "
            "REQUESTS_CA_BUNDLE to the file of its certificate."
        )
        return ServerTrouble(url, "the server's certificate could not be verified", remedy)
    if isinstance(error, ValueError):
        return InputError(url, "this is not a usable address", "Correct the url.")
    cause = "the connection was cut part-way" if begun else "it could not be reached"
    remedy = f"Check the connection and try again, {_MIRROR}"
    return ServerTrouble(url, f"{cause}, and nothing was kept", remedy)
