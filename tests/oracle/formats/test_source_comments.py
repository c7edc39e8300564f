import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainly.oracle.document import read_document
from plainly.oracle.finding import Edit, apply_edits
from plainly.oracle.source import Span
from plainly.oracle.structure import same_surroundings
from plainly.settings.prose import Check


def read(text, path, kind=None):
    return read_document(text, path, kind, Check())


def prose(text, path, kind=None):
    return [paragraph.block.prose.text.replace("\ufffc", "_") for paragraph in read(text, path, kind).paragraphs]


ONE_COMMENT = [
    ("a.kt", 'val a = "${b("// no")}" // It is real.\n'),
    ("a.cs", 'var a = $"{b("// no")}"; // It is real.\n'),
    ("a.yaml", "a: don't\n  # It is real.\nb: '# no'\n"),
    ("a.rb", "# puts a; exit 1\n\n# It is real.\n"),
    ("a.jsx", "const a = <p>Don't // stop; now</p>;\n// It is real.\n"),
    ("a.js", "const a = `x ${b.replace(/'/g, '')} // no; no`; // It is real.\n// const b = 1;\n"),
    ("a.ts", "const é = <T>x / 2; /* It is real. */\n// eslint-disable-next-line a -- it's ok\n// @ts-ignore; no\n"),
    ("a.c", "#include <a//b.h>\nchar c = '\"'; /* It is real. */\n/* int x = 1; */\n// free(p);\n// int n;\n"),
    ("a.cpp", 'auto s = R"x(" // no; no)x"; int n = 1\'000; // It is real.\n// std::cout << "it\'s";\n'),
    (
        "a.java",
        'var s = """\n// no; no\n""";\n/**\n * It is real.\n * <pre>{@code\n * go on; and on\n * }</pre>\n */\n',
    ),
    ("a.cs", 'var s = @"a\\"" // no";\n/// <summary>It is real.</summary>\n/// <code>\n/// go on; on\n/// </code>\n'),
    ("a.go", "//go:build linux\nvar s = `\n// no; no\n`\n// It is real.\n// if err != nil { return err }\n"),
    (
        "a.rs",
        "#[doc = \"// no\"]\nlet c = '\"';\n//! It is real.\n//! ```\n//! # use a; it's\n//! ```\n// let x = 1;\n",
    ),
    ("a.swift", 'let s = #"a " // no; no"#\nlet t = """\n// no; no\n"""\n// It is real.\n// swiftlint:disable a\n'),
    ("a.kt", 'val s = """\n// no; no\n"""\n/** It is real. */\n// val x = 1; println(x)\n'),
    ("a.scala", 'val s = """\n// no; no\n"""\n/** It is real.\n  * {{{\n  * go on; on\n  * }}}\n  */\nval c = \'"\'\n'),
    ("a.py", 'f(\n    """no; no"""\n)\nx = f"{a}# no"  # It is real.  # noqa: E501\n# x = 1; y = 2\n# type: ignore\n'),
    ("a.py", 'def f():\n    """It is real::\n\n        go on; and on\n    """\n'),
    ("a.py", "# Copyright 2020 A.\n#\n# You may not use it without the License.\n\n  x = (\n y)\n# It is real.\n"),
    ("a.sh", "echo $# ${a#b} 'a # b'\ncat <<'E' | wc\n# no; no\nE\n# It is real.\n# cd build; make -j4\n"),
    ("a.zsh", "# shellcheck disable=SC1; no\nprint ${(j: :)a}\n# It is real.\n# ------\n"),
    ("a.rb", '# frozen_string_literal: true\ns = <<~E\n  # no; no\nE\nt = "#{a} # no" =~ /# no/\n# It is real.\n'),
    ("a.pl", "my $n = $#a; s#a;#b#;\nprint <<~E, 1;\n  # no; it's\n  E\n# It is real.\n# my $x = 1;\n"),
    ("a.pl", "1;\n__END__\n\n=head1 NAME\n\nIt is real.\n\n    go on; and on\n"),
    ("a.yml", "run: |\n  # no; no\n  a\nurl: a#b; c\n# It is real.\n# run: a; b\n"),
    ("a.toml", "a = '''\n# no; no\n'''\nb = \"# no\" # It is real.\n# c = \"it's; x\"\n"),
]


@pytest.mark.parametrize(("path", "text"), ONE_COMMENT)
def test_only_the_comment_is_prose(path, text):
    assert [found.rstrip(".:") for found in prose(text, path)] == ["It is real"]


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        (
            "a.js",
            "/**\n * @param {A|B} [a=1] - The size.\n * @returns {T} The {@link X} sum.\n */",
            ["The size.", "The _ sum."],
        ),
        (
            "a.h",
            "/** \\brief Adds it.\n *  \\param[in] a The size;\n *      never zero.\n */",
            ["Adds it.", "The size; never zero."],
        ),
        (
            "a.py",
            '"""Add.\n\nArgs:\n    a (int): The size\n        in bytes.\n    b: The rest.\n"""',
            ["Add.", "The size in bytes.", "The rest."],
        ),
        ("a.py", '"""Add.\n\nParameters\n----------\na : int, optional\n    The size.\n"""', ["Add.", "The size."]),
        ("a.py", '"""Add.\n\n:param a: The size.\n:type a: int; str\n"""', ["Add.", "The size."]),
        (
            "a.go",
            "// It is small;\n// it holds ten.\n//\n//   - One item.\n",
            ["It is small; it holds ten.", "One item."],
        ),
        ("a.c", "// return early; the list is empty\n", ["return early; the list is empty"]),
        ("a.sh", "# ste-disable-next-line semicolon\n# Stop; wait.\n", ["Stop; wait."]),
    ],
)
def test_labels_are_not_prose_and_descriptions_are(path, text, expected):
    assert prose(text, path) == expected


@pytest.mark.parametrize(("kind", "marker"), [("slash-source", "//"), ("hash-source", "#")])
def test_a_forced_kind_reads_an_unknown_language(kind, marker):
    assert prose(f'x = "a {marker} no" {marker} It is real.\n', "a.unknown", kind) == ["It is real."]


def keeps_the_code(text, path, candidate):
    before = read(text, path)
    block = before.paragraphs[0].block
    edits = [Edit(block.span, candidate.replace("\n", "\n" + block.prefix))]
    return same_surroundings(before, read(apply_edits(text, edits), path), edits)


@pytest.mark.parametrize(
    ("path", "text", "breaker"),
    [
        ("a.c", "/* It is old. */\nint a;\n", "It is */ int b; /* new."),
        ("a.c", "  // It is old.\n  int a;\n", "It is new \\"),
        ("a.java", "/**\n * It is old.\n */\nclass A {}\n", "It is \\u002a/ new."),
        ("a.rs", "/* It is old. */\nfn a() {}\n", "It is /* new."),
        ("a.ts", "/** It is old. */\nlet a;\n", "It is **/*.ts now."),
        ("a.py", 'def f():\n    """It is old."""\n', 'It is """ + """ new.'),
        ("a.py", 'def f():\n    """It is old."""\n', "It is \\N new."),
        ("a.py", "# It is old.\na = 1\n", "type: ignore"),
    ],
)
def test_landmarks_allow_a_longer_comment_and_expose_changed_code(path, text, breaker):
    assert keeps_the_code(text, path, "It is new.\nIt has two lines.")
    assert not keeps_the_code(text, path, breaker)


PIECES = [
    *(
        "// ",
        "/*",
        "*/",
        " * ",
        "# ",
        '"""',
        "'",
        "`",
        "\n",
        "\n",
        "\r\n",
        "  ",
        "\t",
        "word ",
        "It is. ",
        "é",
        "- ",
        "\\",
    ),
    *("@param ", "<p>", "<pre>", "Args:", "::", ".. note:: ", "=pod", "====", ":a: ", "**", "== ==", "<<E", "|"),
    *("<?php ", "?>", "<#", "#>", "<!--", "-->", "<script>", "@doc ", "#' ", "#* ", "\\item{", "}", ".NOTES"),
]


@pytest.mark.parametrize(
    "path",
    [
        "a.c",
        "a.py",
        "a.ts",
        "a.rs",
        "a.sh",
        "a.pl",
        "a.rb",
        "a.yml",
        "a.rst",
        "a.php",
        "a.dart",
        "a.ps1",
        "a.ex",
        "a.R",
        "a.vue",
        "a.svelte",
    ],
)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_each_letter_maps_to_its_source(path, text):
    reached = 0
    for block in read(text, path).outline.blocks:
        assert reached <= block.span.start < block.span.end <= len(text)
        reached = block.span.end
        for letter, start, end in zip(block.prose.text, block.prose.starts, block.prose.ends, strict=True):
            assert block.span.contains(Span(start, end))
            assert not letter.isalpha() or text[start:end] == letter
