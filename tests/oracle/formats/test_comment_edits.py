"""An edit of a comment gets the markers of its language, and it never changes the code."""

import pytest

import plainly
from tests.oracle.formats.test_source_comments import keeps_the_code

OLD = "It is old."


@pytest.mark.parametrize(
    ("path", "text", "breaker"),
    [
        ("a.php", "<?php\n// §\n", "It is ?> new."),
        ("a.php", "<?php\n/**\n * §\n */\n", "It is */ new."),
        ("a.php", "<?php\n#§\n", "It is\n[new]."),
        ("a.dart", "/* § */\n", "It is /* new."),
        ("a.dart", "// §\n", "It is\nignore: new."),
        ("a.ps1", "<#\n.SYNOPSIS\n§\n#>\n", "It is #> new."),
        ("a.ps1", "<#\n.SYNOPSIS\n§\n#>\n", "It is\n.NET"),
        ("a.ps1", "#§\n", "It is\nrequires care."),
        ("a.ex", '@doc """\n§\n"""\n', 'It is\n""" new.'),
        ("a.ex", '@doc """\n§\n"""\n', 'It is """ new.'),
        ("a.ex", '@doc """\n§\n"""\n', "It is #{new}."),
        ("a.ex", '@doc """\n§\n"""\n', "It is \\xnew."),
        ("a.ex", '@doc """\n§\n"""\n', "It is\niex> new."),
        ("a.R", "#' §\n", "It is 5% new."),
        ("a.R", "#' §\n", "It is } new."),
        ("a.R", "#' §\n", "It is\n@export new."),
        ("a.R", "#§\n", "It is\n'new'."),
        ("a.vue", "<template>\n<!-- § -->\n</template>", "It is --> new."),
        ("a.vue", "<template>\n<!-- § -->\n</template>", "It is --!> new."),
        ("a.svelte", "<script>\n// §\n</script>", "It is </script> new."),
    ],
)
def test_landmarks_allow_a_longer_comment_and_expose_changed_code(path, text, breaker):
    assert keeps_the_code(text.replace("§", OLD), path, "It is new.\nIt has two lines.")
    assert not keeps_the_code(text.replace("§", OLD), path, breaker)


def test_a_quote_cannot_end_a_short_doc():
    assert keeps_the_code(f'@doc "{OLD}"\n', "a.ex", "It is new.")
    assert not keeps_the_code(f'@doc "{OLD}"\n', "a.ex", 'It is "new".')


@pytest.mark.parametrize(
    ("path", "above", "lead", "below"),
    [
        ("a.php", "<?php\n/**\n", " * ", " */\n"),
        ("a.php", "<?php\n/*\n|-----\n", "| ", "*/\n"),
        ("a.dart", "", "/// ", ""),
        ("a.ps1", "<#\n.SYNOPSIS\n", "    ", "#>\n"),
        ("a.ex", '  @doc """\n', "  ", '  """\n'),
        ("a.R", "", "#' ", ""),
        ("a.svelte", "<!--\n", "  ", "-->\n"),
        ("a.vue", "<script>\n", "// ", "</script>\n"),
    ],
)
def test_a_fix_wraps_with_the_marker_of_its_place(path, above, lead, below):
    old = f"{lead}The pump fills the tank from the well each morning, and it isn't on\n{lead}at night.\n"
    new = f"{lead}The pump fills the tank from the well each morning, and it is not\n{lead}on at night.\n"
    assert plainly.fix(above + old + below, path).text == above + new + below
