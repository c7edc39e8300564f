"""What the start and the end of a line mean, in a markup whose lists and breaks are not those of Markdown."""

import re

import msgspec


class LineSyntax(msgspec.Struct, frozen=True):
    comment: str  # Opens a line at the margin, also inside a paragraph.
    hard_break: str  # The word that forces a break if it ends a line.
    bullet: str  # Each further copy of a marker is one level deeper.
    number: str
    opener: str  # A pattern for the words that are markup at the start of a line.

    def is_comment(self, line: str) -> bool:
        return line.startswith(self.comment)

    def stands_alone(self, line: str) -> bool:
        """Whether a line inside a paragraph has none of its words."""
        return self.is_comment(line) or line.strip() == self.hard_break

    def keeps_break(self, line: str, following: str) -> bool:
        """Whether two lines must stay two."""
        return line.split()[-1:] == [self.hard_break] or self.is_comment(line) or self.is_comment(following)

    def allows_break(self, word: str, following: str) -> bool:
        return word != self.hard_break and not re.match(self.opener, following)

    def with_markdown_marker(self, line: str) -> str:
        """A writer can answer with the list markers of either markup."""
        marker, _, text = line.partition(" ")
        for own, markdown in ((self.bullet, "-"), (self.number, "1.")):
            if text and marker in (own, own * 2):
                return f"{'   ' * (marker != own)}{markdown} {text}"
        return line

    def marker_for(self, markdown: str) -> str:
        own = self.number if markdown.strip()[0].isdigit() else self.bullet
        return own * (1 + markdown[0].isspace()) + " "
