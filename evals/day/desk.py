"""A throwaway repository, where the tools of Claude Code do their work with no model."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from evals.day.days import Call
from plainly.errors import PlainlyError
from plainly.oracle.language.model import ensure_model

_SECONDS = 120
_GIT_SETTINGS = "[user]\nname = Developer\nemail = developer@example.com\n[init]\ndefaultBranch = main\n"


class Desk:
    def __init__(self, root: Path, files: dict[str, str]) -> None:
        self._work = root.resolve() / "work"  # The day can make folders beside its repository.
        self.project, home = self._work / "project", root / "home"
        for folder in (self.project, home / "bin", root / "tmp"):
            folder.mkdir(parents=True)
        (home / ".gitconfig").write_text(_GIT_SETTINGS)
        (home / "bin/gh").write_text("#!/bin/sh\ncat >/dev/null\n")
        (home / "bin/gh").chmod(0o755)
        self._environ = {
            "HOME": str(home),
            "TMPDIR": str(root / "tmp"),
            "PATH": os.pathsep.join([str(home / "bin"), str(Path(sys.executable).parent), os.defpath]),
            "PLAINLY_MODEL": str(ensure_model()),
            "CLAUDE_PROJECT_DIR": str(self.project),
            "GIT_EDITOR": "true",
        }
        for name, text in files.items():
            self._write(self._place(name), text)
        if (
            done := self.run("sh", "-c", "git init -q && git add -A && git commit -q --allow-empty -m Start")
        ).returncode:
            raise PlainlyError(f"The repository of the day did not start: {done.stderr.strip()}")

    def run(self, *command: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command,
            input=stdin,
            cwd=self.project,
            env=self._environ,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_SECONDS,
        )

    def input_of(self, call: Call) -> dict[str, Any]:
        """As the model gives it to the tool."""
        path = str(self._place(call.path))
        match call.tool:
            case "Bash":
                return {"command": call.command}
            case "Edit":
                return {"file_path": path, "old_string": call.old, "new_string": call.new}
            case "NotebookEdit":
                cell = {"cell_id": call.cell_id, "cell_type": call.cell_type, "edit_mode": call.mode}
                return {"notebook_path": path, "new_source": call.content, **cell}
        return {"file_path": path, "content": call.content}

    def accepts(self, fields: dict[str, Any]) -> bool:
        """Claude Code refuses an edit that does not fit, before any hook runs."""
        if "old_string" not in fields:
            return True
        path = Path(fields["file_path"])
        return path.is_file() and path.read_text().count(fields["old_string"]) == 1

    def use_tool(self, fields: dict[str, Any]) -> bool:
        """Say whether the tool succeeded."""
        match fields:
            case {"command": command}:
                return self.run("bash", "-c", command).returncode == 0
            case {"file_path": path, "old_string": old, "new_string": new}:
                self._write(Path(path), Path(path).read_text().replace(old, new))
            case {"file_path": path, "content": text}:
                self._write(Path(path), text)
            case _:
                return self._edit_cell(fields)
        return True

    def contents(self) -> dict[Path, bytes]:
        files = (path for path in self._work.rglob("*") if ".git" not in path.parts and path.is_file())
        return {path: path.read_bytes() for path in files}

    def _edit_cell(self, fields: dict[str, Any]) -> bool:
        path = Path(fields["notebook_path"])
        notebook = json.loads(path.read_text())
        cells, is_new = notebook["cells"], fields["edit_mode"] == "insert"
        if fields["cell_id"] not in (ids := [cell.get("id") for cell in cells]):
            return False
        index = ids.index(fields["cell_id"]) + is_new
        if is_new:
            cells.insert(index, {"id": f"new-{len(cells)}", "metadata": {}})
        cells[index] |= {"cell_type": fields["cell_type"] or cells[index]["cell_type"], "source": fields["new_source"]}
        self._write(path, json.dumps(notebook, indent=1, ensure_ascii=False))
        return True

    def _place(self, name: str) -> Path:
        if not (path := (self.project / name).resolve()).is_relative_to(self._work):
            raise PlainlyError(f"{name}: this path of the day leads out of the throwaway folder.")
        return path

    @staticmethod
    def _write(path: Path, text: str) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
