"""The settings of the rewrite loop."""

from typing import Annotated

import msgspec

from plainly.settings.section import Count, Section

MOST_ATTEMPTS = 10


class Rewrite(Section, frozen=True):
    max_attempts: Annotated[int, msgspec.Meta(ge=1, le=MOST_ATTEMPTS)] = 3
    normalize: bool = True
    unsafe: bool = False  # The unsafe fixes too, before a writer and on its answers. The referee judges them.
    passages_per_request: Count = 20
    # A small model copies a long passage, and repairs one sentence if it gets exact words.
    small_model: bool = False

    @property
    def applies_unsafe_fixes(self) -> bool:
        return self.unsafe or self.small_model


class StyleExample(Section, frozen=True):
    wrong: str
    right: str


class Style(Section, frozen=True):
    """The user's own style guide. It goes into the prompt and the skill."""

    guidance: str = ""
    examples: tuple[StyleExample, ...] = ()
