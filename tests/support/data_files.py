"""One text in each kind of string that can hold prose, with the real reader that gets it out again."""

import json
from collections.abc import Callable
from typing import NamedTuple

import nbformat
import yaml

from tests.support.notebooks import notebook

EXAMPLE = "It isn't prose; it is data."


class Holder(NamedTuple):
    name: str
    write: Callable[[str], str]
    load: Callable[[str], dict]

    def text_in(self, source):
        """Fails if anything else differs from a new file."""
        data, empty = self.load(source), self.load(self.write("x"))
        place, key = (data["cells"][1], "source") if "cells" in data else (data["info"], "description")
        text, place[key] = place[key], "x"
        assert data == empty
        return text


def api(description):
    paths = {"/a": {"get": {"responses": {"200": {"content": {"text/plain": {"example": EXAMPLE}}}}}}}
    return {"openapi": "3.1.0", "info": {"description": description, "title": "Pumps"}, "paths": paths}


def _cells(text):
    return json.loads(notebook(("raw", EXAMPLE), ("markdown", text), ("raw", "# " + EXAMPLE)))


def _with_one_string(text):
    data = _cells(text)
    data["cells"][1]["source"] = text
    return data


def _valid_notebook(source):
    nbformat.validate(data := nbformat.reads(source, as_version=4))
    return data


def _yaml_in(style, **options):
    class Styled(str):
        pass

    class Dumper(yaml.SafeDumper):
        pass

    Dumper.add_representer(Styled, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, style))

    def write(text):
        return yaml.dump(api(Styled(text)), Dumper=Dumper, sort_keys=False, **options)

    return Holder("a.yaml", write, yaml.safe_load)


HOLDERS = {
    "notebook": Holder("a.ipynb", lambda text: json.dumps(_cells(text), indent=1, ensure_ascii=False), _valid_notebook),
    "notebook on one line": Holder("a.ipynb", lambda text: json.dumps(_cells(text)), _valid_notebook),
    "notebook with strings": Holder("a.ipynb", lambda text: json.dumps(_with_one_string(text)), _valid_notebook),
    "json": Holder("a.json", lambda text: json.dumps(api(text), indent=2).replace("/", "\\/"), json.loads),
    "plain": _yaml_in(None, allow_unicode=True, width=60),
    "flow": _yaml_in(None, allow_unicode=True, default_flow_style=None, width=1000),
    "single": _yaml_in("'", allow_unicode=True, width=60),
    "double": _yaml_in('"', width=60),
    "folded": _yaml_in(">", allow_unicode=True, width=60),
    "literal": _yaml_in("|", allow_unicode=True),
    "literal with CRLF": _yaml_in("|", allow_unicode=True, line_break="\r\n"),
}
