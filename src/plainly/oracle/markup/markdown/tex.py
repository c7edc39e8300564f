"""Finds the end of a TeX environment or of a group in braces. One pass pairs them all, so each answer is cheap."""

import re
from collections import defaultdict
from functools import cached_property

_ENVIRONMENT = re.compile(r"\\(begin|end)\{([a-zA-Z]++\*?)\}")
_BRACE = re.compile(r"\\.|[{}]")


class TeX:
    def __init__(self, text: str) -> None:
        self._text = text

    def environment_end(self, start: int, limit: int) -> int | None:
        end = self._environments.get(start)
        return end if end and end <= limit else None

    def group_end(self, start: int, limit: int) -> int | None:
        end = self._groups.get(start)
        return end if end and end <= limit else None

    @cached_property
    def _environments(self) -> dict[int, int]:
        ends: dict[int, int] = {}
        unclosed: defaultdict[str, list[int]] = defaultdict(list)
        for edge in _ENVIRONMENT.finditer(self._text):
            if edge[1] == "begin":
                unclosed[edge[2]].append(edge.start())
            elif unclosed[edge[2]]:
                ends[unclosed[edge[2]].pop()] = edge.end()
        return ends

    @cached_property
    def _groups(self) -> dict[int, int]:
        ends: dict[int, int] = {}
        unclosed: list[int] = []
        for brace in _BRACE.finditer(self._text):
            if brace[0] == "{":
                unclosed.append(brace.start())
            elif brace[0] == "}" and unclosed:
                ends[unclosed.pop()] = brace.end()
        return ends
