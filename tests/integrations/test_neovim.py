"""The real Neovim, with the recipe of the manual."""

import json
import subprocess

from tests.support.command import ROOT, bare_environment, require_program
from tests.support.editing import faithful
from tests.support.manual import fences
from tests.support.repository import git
from tests.support.scripted_api import ScriptedApi

TEXT = "# Jobs\r\n\r\nThe `😀é` job doesn't stop.\r\n\r\nThe lock waits; it expires.\r\n\r\nWe leverage the cache.\r\n"

# Each step uses the functions that the keys of Neovim call.
STEPS = r"""
local seen = {}
local function found()
  return vim.tbl_map(function(one)
    return one.code .. " " .. vim.api.nvim_buf_get_text(0, one.lnum, one.col, one.end_lnum, one.end_col, {})[1]
  end, vim.diagnostic.get(0))
end
local function await(step, condition)
  assert(vim.wait(90000, condition, 20), "no end of: " .. step .. vim.inspect(found()))
  seen[step] = found()
end
local function take(words, title, count)
  vim.fn.search(words, "w")
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return vim.startswith(action.title, title) end })
  await(title, function() return #vim.diagnostic.get(0) == count end)
end
local progress = {}
vim.api.nvim_create_autocmd("LspProgress", {
  callback = function(event) table.insert(progress, event.data.params.value.kind) end,
})

vim.cmd.edit("page.md")
await("open", function() return #vim.diagnostic.get(0) > 0 end)

vim.fn.search("doesn", "w")
vim.lsp.buf.hover()
await("hover", function() return #vim.api.nvim_list_wins() > 1 end)
seen.hover = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.api.nvim_list_wins()[2]), 0, 1, true)

take("doesn", "Replace", 2)
take("waits", "Rewrite this passage", 1)
take("leverage", "Add", 0)
vim.cmd("normal! GA It can't wait.")
await("type", function() return #vim.diagnostic.get(0) == 1 end)
take("can't", "Suppress", 0)

vim.cmd.write()
seen.progress = progress
vim.fn.writefile({ vim.json.encode(seen) }, "seen.json")
"""


def test_a_person_types_fixes_rewrites_and_suppresses(project):
    (recipe,) = fences(ROOT / "docs/editors.md", "lua")
    git("init")
    (project / "page.md").write_bytes(TEXT.encode())
    (project / "init.lua").write_text(recipe)
    (project / "steps.lua").write_text(STEPS)
    with ScriptedApi(faithful) as api:
        writer = {"PLAINLY_WRITER_NAME": "openai", "PLAINLY_WRITER_URL": api.openai_url, "PLAINLY_WRITER_MODEL": "a"}
        command = [require_program("nvim"), "--headless", "-u", "init.lua", "-l", "steps.lua"]
        done = subprocess.run(command, env=bare_environment(**writer), capture_output=True, text=True, timeout=300)

    assert done.returncode == 0, done.stderr
    seen = json.loads((project / "seen.json").read_text())
    assert seen["open"] == ["contraction doesn't", "semicolon ;", "slop-word leverage"]
    assert seen["hover"][0].startswith("**contraction**: ")
    assert seen["type"] == ["contraction can't"]
    assert seen["progress"] == ["begin", "report", "end"]
    assert (project / "page.md").read_bytes().decode().split("\r\n") == [
        *["# Jobs", "", "The `😀é` job does not stop.", "", "The lock waits. It expires.", ""],
        *["<!-- plainly-disable-next-line contraction -->", "We leverage the cache. It can't wait.", ""],
    ]
    assert 'glossary = ["leverage"]' in (project / "plainly.toml").read_text()
