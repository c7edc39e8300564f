"""For maintainers: writes the plugin files again, after a change of a rule, a template or the version."""

from plainly.files import write_text
from plainly.install.claude_code.plugin_files import PLUGIN_FOLDER, plugin_files

if __name__ == "__main__":
    for name, text in plugin_files().items():
        (PLUGIN_FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
        write_text(PLUGIN_FOLDER / name, text)
