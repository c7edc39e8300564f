"""A short name for a value. Sessions and the ids of the `findings` format keep these names, so they must not change."""

from hashlib import sha256


def short_digest(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:16]
