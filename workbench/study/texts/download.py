"""This module downloads one file over HTTP.

It retries as the server asks, and gives each kind of failure its own remedy.
"""

import os
import re
from collections.abc import Callable
from pathlib import Path
from time import monotonic, sleep, time
from typing import Any

from workbench.errors import InputError
from workbench.study.texts.sources import too_large
from workbench.text.readers.archives import LARGEST_FILE

Meter = Callable[[int, int], None]
"""A meter is called often with the bytes received and expected. It raises to stop the work."""
RETRIES = 5
BACKOFF = 1.0  # seconds, doubled at each retry, where the server names no time
LONGEST_WAIT = 120
_PATIENCE = 20  # seconds of silence from a server
_BUSY = (408, 429, 500, 502, 503, 504)
_MIRROR = "or set WORKBENCH_MIRROR to a copy of the files."
_PROXY = (
    "Check HTTPS_PROXY, HTTP_PROXY and ALL_PROXY, with any user name and password in them, "
    f"{_MIRROR}"
)
_BUNDLE_VARIABLES = "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"  # in the order that requests tries


class ServerTrouble(InputError):
    """This is a failure that requests for the server's other files are likely to meet too."""


def download(url: str, target: Path, meter: Meter) -> None:
    """Download a URL to `target`, or raise InputError with the failure's cause and remedy."""
    import requests

    with requests.Session() as session, target.open("wb") as file:
        for scheme in ("http://", "https://"):
            session.mount(scheme, requests.adapters.HTTPAdapter(max_retries=_retries(url, meter)))
        total = 0
        try:
            response = _get(session, url)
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


def _get(session: Any, url: str) -> Any:
    """Request a URL and return the streamed response.

    The only plain OSError that `requests` raises is for a missing certificate bundle.
    """
    from requests import RequestException

    try:
        return session.get(url, stream=True, timeout=_PATIENCE)
    except RequestException:
        raise
    except OSError as error:
        raise _bundle_trouble(url, "does not exist") from error


def _bundle_trouble(url: str, fault: str) -> ServerTrouble:
    for variable in _BUNDLE_VARIABLES:
        if bundle := os.environ.get(variable):
            cause = f"the certificate bundle that {variable} names, {bundle}, {fault}"
            return ServerTrouble(url, cause, f"Correct {variable}, or unset it.")
    remedy = "Run `pip install --force-reinstall certifi`, or set REQUESTS_CA_BUNDLE to another."
    return ServerTrouble(url, f"Python's certificate bundle {fault}", remedy)


def _retries(url: str, meter: Meter) -> Any:
    from urllib3.exceptions import InvalidHeader
    from urllib3.util import Retry

    class Interruptible(Retry):
        RETRY_AFTER_STATUS_CODES = Retry.RETRY_AFTER_STATUS_CODES | {403}  # GitHub's rate limit

        def get_retry_after(self, response: Any) -> float | None:
            """Return the seconds that Retry-After asks for, or None if absent or unreadable.

            Some servers send fractions of a second, so these are accepted too.
            """
            header = response.headers.get("Retry-After", "").strip()
            if re.fullmatch(r"[0-9]{0,9}\.[0-9]+", header):
                return float(header)
            try:
                return super().get_retry_after(response)
            except InvalidHeader:
                return None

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
    if response.status_code == 403 and _is_rate_limit(response):
        cause = f"the server limits how often it may be asked, and answered {answer}"
        reset = response.headers.get("X-RateLimit-Reset", "")  # in seconds since 1970
        wait = int(reset) - time() if re.fullmatch("[0-9]{10}", reset) else 0
        when = f"in {wait / 60:.0f} minutes" if wait > LONGEST_WAIT else "in a few minutes"
        raise ServerTrouble(url, cause, f"Try again {when}, {_MIRROR}")
    if response.status_code in (401, 403):
        remedy = f"Check that the url opens in a browser without signing in, {_MIRROR}"
        raise InputError(url, f"the server refused access, and answered {answer}", remedy)
    if response.status_code == 407:
        raise ServerTrouble(url, f"the proxy answered {answer}", _PROXY)
    if not response.ok:
        raise InputError(url, f"the server answered {answer}", "Check the url.")


def _is_rate_limit(response: Any) -> bool:
    """Return whether a 403 response is a temporary rate limit, judging by its headers and text."""
    if "Retry-After" in response.headers or response.headers.get("X-RateLimit-Remaining") == "0":
        return True
    words = f"{response.reason} {next(response.iter_content(4096), b'').decode('latin-1')}"
    return bool(re.search("(?i)rate.?limit|too many requests", words))


def _proxy_trouble(url: str, error: Exception) -> ServerTrouble | None:
    """Return an error that blames the proxy, or None if the proxy is not at fault.

    The proxy's address may hold a password, so the message does not quote it.
    """
    from requests import Request
    from requests.exceptions import InvalidSchema, ProxyError
    from requests.utils import get_environ_proxies, select_proxy

    try:
        Request("GET", url).prepare()
        proxy = select_proxy(url, get_environ_proxies(url)) or ""
    except ValueError:  # the url itself is at fault
        return None
    is_socks = proxy.lower().startswith("socks")
    if is_socks and isinstance(error, InvalidSchema):
        cause = "a SOCKS proxy is set, and using one takes the package PySocks"
        remedy = (
            "Run `pip install PySocks`, or put an http:// proxy in HTTPS_PROXY, HTTP_PROXY or "
            f"ALL_PROXY in its place, {_MIRROR}"
        )
        return ServerTrouble(url, cause, remedy)
    if proxy and isinstance(error, ValueError):
        return ServerTrouble(url, "the proxy's address is not usable", _PROXY)
    if isinstance(error, ProxyError) or (is_socks and "NewConnectionError" in str(error)):
        return ServerTrouble(url, "the proxy could not be reached, or refused", _PROXY)
    return None


def _explained(url: str, error: Exception, begun: bool) -> InputError:
    from requests.exceptions import SSLError

    if not begun and (trouble := _proxy_trouble(url, error)):
        return trouble
    if isinstance(error, SSLError) and re.search("X509|PermissionError", str(error)):
        return _bundle_trouble(url, "holds no certificate that can be read")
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
