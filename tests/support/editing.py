"""A person at an editor, for the tests of the language server."""

import re

from benchmarks.editor import Editor
from tests.support.command import PROGRAM_FOLDER
from tests.support.model_writers import passages_in, split_semicolons, tagged
from tests.support.reviews import is_review, review

MODERN = {
    "workspace": {"applyEdit": True, "workspaceEdit": {"documentChanges": True}},
    "textDocument": {"codeAction": {"dataSupport": True, "resolveSupport": {"properties": ["edit"]}}},
    "window": {"workDoneProgress": True},
}


def faithful(request):
    if is_review(request.user):
        return review(request.user)
    return tagged({key: split_semicolons(text) for key, text in passages_in(request.user).items()})


def writer_options(api):
    return ["--writer", "openai", "--writer-url", api.openai_url, "--model", "scripted"]


def start_editor(folder, environment, *options, capabilities=MODERN):
    editor = Editor([PROGRAM_FOLDER / "plainly", "lsp", *options], environment, folder)
    editor.initialize(capabilities)
    return editor


def method_is(name):
    return lambda message: message.get("method") == name


class Tab:
    """One open text. It counts in UTF-16 by itself, as an editor does."""

    def __init__(self, editor, uri, text, language="plaintext"):
        self.editor, self.uri, self.text, self.version = editor, uri, text, 1
        item = {"uri": uri, "languageId": language, "version": 1, "text": text}
        editor.notify("textDocument/didOpen", {"textDocument": item})
        self.update()

    def update(self):
        self.diagnostics = self.editor.diagnostics(self.uri, self.version)
        return self.found

    @property
    def found(self):
        return [(one.get("code"), self.text_in(one["range"])) for one in self.diagnostics]

    def range_of(self, words):
        start = self.text.index(words)
        return {"start": self._position(start), "end": self._position(start + len(words))}

    def cursor_at(self, words):
        return dict.fromkeys(["start", "end"], self.range_of(words)["start"])

    def text_in(self, place):
        return self.text[self._offset(place["start"]) : self._offset(place["end"])]

    def replace(self, old, new):
        return self.edit([{"range": self.range_of(old), "newText": new}])

    def edit(self, edits):
        changes = [{"range": edit["range"], "text": edit["newText"]} for edit in reversed(edits)]
        for change in changes:
            start, end = (self._offset(change["range"][side]) for side in ("start", "end"))
            self.text = self.text[:start] + change["text"] + self.text[end:]
        self.version += 1
        document = {"uri": self.uri, "version": self.version}
        self.editor.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})
        return self.update()

    def apply(self, workspace_edit):
        if "changes" in workspace_edit:
            return self.edit(workspace_edit["changes"][self.uri])
        (change,) = workspace_edit["documentChanges"]
        assert change["textDocument"] == {"uri": self.uri, "version": self.version}
        return self.edit(change["edits"])

    def actions(self, place, **context):
        place = self.cursor_at(place) if isinstance(place, str) else place
        params = {"textDocument": {"uri": self.uri}, "range": place, "context": {"diagnostics": [], **context}}
        return {one["title"]: one for one in self.editor.request("textDocument/codeAction", params)["result"]}

    def take(self, action):
        if "command" in action:
            return self.editor.request("workspace/executeCommand", action["command"])
        return self.apply(action.get("edit") or self.editor.request("codeAction/resolve", action)["result"]["edit"])

    def hover(self, words):
        params = {"textDocument": {"uri": self.uri}, "position": self.range_of(words)["start"]}
        result = self.editor.request("textDocument/hover", params)["result"]
        return result and result["contents"]["value"]

    def message(self):
        return self.editor.wait_for(method_is("window/showMessage"))["params"]["message"]

    def close(self):
        self.editor.notify("textDocument/didClose", {"textDocument": {"uri": self.uri}})

    def _lines(self):
        return re.split(r"(?<=\n)|(?<=\r)(?!\n)", self.text)

    def _position(self, offset):
        *above, own = re.split(r"\r\n|\r|\n", self.text[:offset])
        return {"line": len(above), "character": len(own.encode("utf-16-le", "surrogatepass")) // 2}

    def _offset(self, position):
        lines, line = [*self._lines(), ""], position["line"]
        own = lines[line].encode("utf-16-le", "surrogatepass")[: 2 * position["character"]]
        return sum(map(len, lines[:line])) + len(own.decode("utf-16-le", "surrogatepass"))
