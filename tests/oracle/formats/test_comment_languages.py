"""PHP, Dart, PowerShell, Elixir, R, Vue and Svelte: what is a comment, and what in it is prose."""

import subprocess
import sys

import pytest

from tests.oracle.formats.test_source_comments import prose

PHP = "<?php\n"

# Each has one comment of prose, and "no" marks the text that only looks like one.
ONE_COMMENT = [
    ("a.pyi", "# It is real.\nx: int\n"),
    ("a.mts", "const a = <T>b; // It is real.\n"),
    ("a.cts", "const a = '// no'; // It is real.\n"),
    ("a.php", "<p>Don't // no <!-- no --></p>\n<?php // It is real. ?> // no\n# no\n"),
    ("a.php", '<?xml version="1.0"?> // no\n<?= 1 /* It is real. */ ?>'),
    ("a.php", PHP + "#[A('no')]\nfunction a() {} # It is real.\n"),
    ("a.php", PHP + "$a = <<<E\n// no\n  EE ?>\n  E . <<<'F'\n# no\nF; // It is real.\n"),
    ("a.php", PHP + '$a = "{$b["// no"]} # no" . \'\\\' ?> # no\' . `a # no`; // It is real.\n'),
    ("a.php", PHP + "// It is real.\n__halt_compiler(); // no\n"),
    (
        "a.php",
        PHP + "// It is real.\n// phpcs:ignore A.B -- no\n// @phpstan-ignore a (no)\n/** @psalm-suppress A no */",
    ),
    ("a.php", PHP + "// It is real.\n\n// echo $a . ' is not the one';\n/* translators: %s is\nno name. */\n"),
    ("a.php", PHP + "/**\n * Plugin Name: No\n * Description: It is no comment.\n */\n// It is real.\n"),
    ("a.php", PHP + '/**\n * It is real.\n * @OA\\Get(\n * summary="no :)",\n\n * text="It is\n * no comment")\n */'),
    ("a.php", PHP + "/**\n * @return array{\n * a: int, or no\n * }\n *\n * It is real.\n */"),
    ("a.php", PHP + "/*\n|--------\n|\n| It is\n| real.\n|\n*/"),
    ("a.php", PHP + "/**\n * It is real. @phpstan-ignore no\n * @ORM\\Entity\n */"),
    ("a.dart", "var a = '${{1: '// no'}[1]} // no' r'\\' '''\n// no\n'''; // It is real.\n"),
    ("a.dart", '/* a = /* b */ 1; // no */ var a = "\\" // no";\n/// It is real.\n// ignore_for_file: no\n'),
    ("a.dart", "// @dart=2.9\n// dart format off\n/// {@template no}\n/// It is real.\n/// {@endtemplate}\n"),
    ("a.dart", "/// It is real.\n/// ```dart\n/// // no\n/// ```\n///\n/// > [!NOTE]\n/// > no\n// child: Text(no),\n"),
    ("a.ps1", "Get-Item a#no `#no '# no' “# no” ‘ # no' ${a # no} # It is real.\n"),
    ("a.ps1", "$a = @'\n' # no\n '@ # no\n'@ + @\"\n\" <# no #>\n\"@ # It is real.\n"),
    ("a.ps1", '"a $(f "b # no") `" # no"\ncmd --% # no\n<# It is real. #>\n'),
    ("a.ps1", "$a = 1# it's no prose\n'b # no'\n# It is real.\n"),
    ("a.psm1", "#Requires -Modules no\n#region no\n# It is real.\n\n# Get-Item -Path it is not there\n"),
    ("a.psm1", "@{ a = '# no' } <#\n # It is\n # real.\n #>"),
    ("a.ps1", "<#PSScriptInfo\n.DESCRIPTION\n It is real.\n.AUTHOR no\n.TAGS\nno\n#>"),
    ("a.ps1", "<#\n.EXAMPLE\nf\n\nIt is no prose.\n.NOTES\n    Author: no\n    It is real.\n.LINK\nno\n#>"),
    ("a.ps1", "# .example\n# no\n<# no #>\n\n# It is real.\n"),
    ("a.ex", 'a = [?#, ?", "#{"# no"} # no", ~r/# no/, ~SQL[# no], \'# no\'] # It is real.\n'),
    (
        "a.exs",
        'a = ~H"""\n# no\n"""\n@other """\nno\n"""\n@doc false\n# It is real.\n# credo:disable-for-this-file no\n',
    ),
    ("a.ex", '@doc """\nIt is real.\n\n    iex> no\n    no\n\niex> no\nno\n\n## no\n\nno | no\n-- | --\n"""\n'),
    ("a.ex", "@moduledoc ~S'''\nIt is real.\n\n> no\n'''\n@doc since: \"no\"\n"),
    ("a.ex", '@typedoc "It is real."\n@doc "no" <> a\n@doc """\nno #{if a do\n"no"\nend}\n"""\n'),
    ("a.ex", '  f("""\n  """, """\n  # no\n  """) # It is real.\n@doc """\nno\n"""\n|> f()\n'),
    ("a.R", 'a <- r"-(" )" # no)-" %#% `# no` + \'\n# no\n\' # It is real.\n'),
    (
        "a.r",
        "# No ----\n## No ####\n#+ no, echo=FALSE\n#| fig-cap: no\n#> no\n# It is real. # nolint\n# a <- no of it\n",
    ),
    ("a.R", "#' It is real.\n#' @examples\n#' # no\n# nolint start\n\n#' no\n#' @usage no\n#' no\n"),
    ("a.R", "#' @examples\n#' no\nf <- 1\n#'It is real.\n#' \\preformatted{\n#' no {}\n#'\n#' no\n#' }\n"),
    ("a.R", "#' ---\n#' title: It is no prose.\n#' ---\n#' It is real.\n"),
    ("a.R", "#* It is real.\n#* @get /no\nfunction() 1\n"),
    ("a.vue", '<template><a b="<!-- no -->">// no {{ "<!-- no -->" }}</a><!-- It is real. --></template>'),
    ("a.vue", "<template><template #a></template><textarea><!-- no --></textarea><!--It is real.--></template>"),
    ("a.vue", '<script setup lang="ts" generic="T extends A<B>">\n<T>"<!-- no -->" // It is real.\n</script>'),
    ("a.vue", "<style>/* no */</style><docs><!-- no --></docs><script>/ \\/* no/ // It is real.</script>"),
    ("a.vue", '<template lang="pug"><!-- no --></template><script lang="coffee">a // no</script><!-- It is real. -->'),
    ("a.vue", "<template>\n<!-- It is real.\n<p>\nno\n</p> -->\n<!-- eslint-disable a,\nno -->\n</template>"),
    (
        "a.svelte",
        "{#if /'/.test(a /**/ / 2)}{`${'}'}<!-- no -->`}{/if}<a b=\"{c > '\"'}<!-- no -->\"/><!-- It is real. -->",
    ),
    ("a.svelte", "<!-- svelte-ignore a\nno -->\n<script>\n// svelte-ignore no\n// It is real.\n</script>// no"),
    ("a.svelte", "<!--\n@component\nIt is real.\n```svelte\n<A>no</A>\n```\n-->\n<style>/* no */</style>"),
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(("path", "text"), ONE_COMMENT)
def test_only_the_comment_is_prose(path, text, line_end):
    assert prose(text.replace("\n", line_end), path) == ["It is real."]


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("a.php", PHP + "/** @param array<int, string> | null &...$a The rows. */", ["The rows."]),
        ("a.php", PHP + "/** @param callable(int): void $a - The step. */", ["The step."]),
        (
            "a.php",
            PHP + "/**\n * @param $a The rows.\n * @return The sum.\n * @var int\n */",
            ["The rows.", "The sum."],
        ),
        ("a.php", PHP + "/** @throws \\A\\B if $a->b() is A\\C. */", ["if _ is _."]),
        ("a.php", PHP + "/** @deprecated 4.5.0 Use the sum. */", ["Use the sum."]),
        ("a.php", PHP + "/**\n * @param array $a {\n *     @type int $b The size.\n * }\n */", ["The size."]),
        ("a.dart", "/// Use [don't], [A.new] or [this page](b).\n", ["Use _, _ or this page."]),
        ("a.ps1", "<#\n.SYNOPSIS\n    Runs Get-Item.\n.PARAMETER A\n    The $env:b.\n#>", ["Runs _.", "The _."]),
        ("a.ps1", "\ufeff# .NET is old.\n", [".NET is old."]),
        ("a.ex", '@doc "Gives :ok for #{join(a, ", ")}, as sum/2 does."', ["Gives _ for _, as _ does."]),
        ("a.R", "#' @param a,b The \\code{\\link{c d}} of [e()]\n#'   is \\emph{old}.\n", ["The _ of _ is old."]),
        ("a.R", "#' @section A title:\n#' The text.\n#' @export\n", ["The text."]),
        ("a.R", "#' \\describe{\n#'   \\item{a}{The size.}\n#'   \\item The rest.\n#' }\n", ["The size.", "The rest."]),
        ("a.R", "#* The title\n#* The text\n#* @param a:int The size.\n", ["The title", "The text", "The size."]),
        ("a.vue", "<template><!-- @slot The title. --></template>", ["The title."]),
    ],
)
def test_labels_and_references_are_not_prose(path, text, expected):
    assert prose(text, path) == expected


def test_a_signed_script_has_no_prose_because_any_edit_breaks_its_signature():
    assert prose("# It isn't on.\n1\n\n# SIG # Begin signature block\n# MIIF\n", "a.ps1") == []


def test_a_language_loads_no_other_lexer():
    program = (
        "import sys; from plainly.oracle.formats import outline_of; outline_of('# a', 'a.R', 'hash-source');"
        "print(*(name for name in sys.modules if '.languages.' in name or name.endswith(('erlang', 'tree_sitter'))))"
    )
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert loaded.split() == ["plainly.oracle.markup.comments.languages.r"]
