"""Scripted writers for the loop."""

import re

from plainly import Answer, Usage


def tagged(passages):
    return "\n".join(f'<rewrite id="{key}">\n{text}\n</rewrite>' for key, text in passages.items())


def passages_in(prompt):
    return dict(re.findall(r'<passage id="(p\d+)">\n(.*?)\n</passage>', prompt, re.DOTALL))


def split_semicolons(text):
    return re.sub(r"; (\w)", lambda match: f". {match[1].upper()}", text)


class EditingWriter:
    """Applies one function to each passage. Each attempt takes the next function, and the last one repeats."""

    def __init__(self, *edits):
        self.edits = edits
        self.requests = []

    def write(self, request):
        edit = self.edits[min(len(self.requests), len(self.edits) - 1)]
        self.requests.append(request)
        return Answer(tagged({key: edit(text) for key, text in request.passages.items()}), Usage(100, 20, 0.01))
