"""The settings of the write, commit and reply gates."""

from typing import Literal

from plainly.settings.section import Section

Mode = Literal["off", "on", "strict"]


class Gates(Section, frozen=True):
    mode: Mode = "on"
