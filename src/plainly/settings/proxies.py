"""What the proxy variables of the user mean for a request."""

from ipaddress import ip_address
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx2

from plainly.errors import PlainlyError


def local_host(url: str) -> str | None:
    """The host of a URL on this machine. A proxy would take that name for its own machine."""
    host = ""
    try:
        host = urlsplit(url).hostname or ""
        address = ip_address(host)
    except ValueError:
        return host if host.rstrip(".").rpartition(".")[2] == "localhost" else None
    return host if address.is_loopback or address.is_unspecified else None


def client_for(url: str, kind: type[httpx2.Client] = httpx2.Client) -> httpx2.Client:
    """It follows no redirects."""
    if local_host(url):
        # A client that gets a transport reads no proxy variable.
        return kind(transport=httpx2.HTTPTransport(), follow_redirects=False)
    try:
        return kind(follow_redirects=False)
    except (ValueError, httpx2.InvalidURL):
        # The value stays out of the message, because it can hold a password.
        names = " or ".join(map(_variable, _schemes_with_proxy("http", "https", "all")))
        raise PlainlyError(
            f"The proxy in {names} is not valid. It must look like http://HOST:PORT or socks5://HOST:PORT."
        ) from None


def proxy_note(url: str) -> str:
    """A sentence to append to a failure that a proxy can cause. It is empty for a request with no proxy."""
    parts = urlsplit(url)
    schemes = _schemes_with_proxy(parts.scheme, "all")
    if not schemes or local_host(url) or proxy_bypass(parts.netloc):
        return ""
    return f" The proxy in {_variable(schemes[0])} can be the cause. To go around it, add {parts.hostname} to NO_PROXY."


def _schemes_with_proxy(*schemes: str) -> list[str]:
    return [scheme for scheme in schemes if getproxies().get(scheme)]


def _variable(scheme: str) -> str:
    return f"{scheme.upper()}_PROXY"
