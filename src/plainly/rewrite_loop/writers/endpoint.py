"""Where a request goes, and which key goes with it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import urlsplit

from plainly.settings.writer import WriterSettings
from plainly.writer_protocol import WriterError


class Provider(NamedTuple):
    url: str
    url_variable: str
    key_variable: str
    token_variable: str | None = None  # A bearer token, as gateways use.

    def variable_in(self, environ: Mapping[str, str]) -> str | None:
        """The variable that holds a credential. The key comes before the token, as in the SDK of Anthropic."""
        names = self.key_variable, self.token_variable
        return next((name for name in names if name and environ.get(name, "").strip()), None)


ANTHROPIC = Provider("https://api.anthropic.com", "ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN")
OPENAI = Provider("https://api.openai.com/v1", "OPENAI_BASE_URL", "OPENAI_API_KEY")

PLACEHOLDER_KEY = "no-key"  # The clients of Anthropic insist on a key, also for a server that has no use for one.


@dataclass(frozen=True)
class Endpoint:
    url: str = field(repr=False)  # It can hold a password.
    origin: str  # The part of the URL that messages show.
    key: str | None = field(repr=False)
    key_variable: str | None  # None if the server belongs to no provider and the user named no variable.
    is_foreign: bool  # Not the server of the provider, and not the one that the variable of the provider names.

    @property
    def payer(self) -> str | None:
        return f"the key in {self.key_variable}" if self.key else None

    @property
    def key_advice(self) -> str:
        if self.key_variable:
            return f"Check the key in {self.key_variable}."
        return "plainly sent no key to this URL. To send one, name its variable in the setting writer.key-variable."


def find_endpoint(provider: Provider, settings: WriterSettings, environ: Mapping[str, str]) -> Endpoint:
    """The key of a provider goes to another server only if the user names its variable."""
    own_url = environ.get(provider.url_variable) or provider.url
    url = (settings.url or own_url).strip().rstrip("/")
    origin = _origin(url)
    if origin is None:
        source = "The URL of the writer" if settings.url else provider.url_variable
        raise WriterError(f"{source} is not valid. It must look like https://HOST or http://HOST:PORT/PATH.")
    is_foreign = origin not in (_origin(own_url), _origin(provider.url))
    variable = settings.key_variable or (None if is_foreign else provider.variable_in(environ) or provider.key_variable)
    key = environ.get(variable or "", "").strip() or None
    if key is None and settings.key_variable:
        # The value stays out of the message, because people paste the key itself there.
        raise WriterError("The setting writer.key-variable must name an environment variable that holds a key.")
    if key and not (key.isascii() and key.isprintable()):
        raise WriterError(f"The key in {variable} has a line break or a character that is not ASCII.")
    return Endpoint(url, origin, key, variable, is_foreign)


def _origin(url: str) -> str | None:
    try:
        parts = urlsplit(url.strip())
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        return None
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2].lower()}" if usable and url.isprintable() else None
