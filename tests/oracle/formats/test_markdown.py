import pytest

from plainly.errors import PlainlyError
from plainly.limits import MAX_NESTING
from tests.support.outlines import directives, outline, places, prose

COMMONMARK = [
    ("One\ntwo.\n\nThree.", "One two. | Three."),
    ("Title\n=====\nText.\n\nTwo\nlines\n---\n", "Text."),
    ("# Title #\nText.\n#tag is text.", "Text. #tag is text."),
    ("> Quoted\nlazy.\n\nText.", "Text."),
    ("- One\nlazy.\n  - Two\n\n    more.\n\n        code;\n- Three", "One lazy. | Two | more. | Three"),
    ("-\tOne\n\n\tTwo\n\n\t\tcode;", "One | Two"),
    ("10. One\n    ```\n    a;\n    ```\n    Two", "One | Two"),
    ("- [ ] Open\n- [x] Done\n- [y] Text", "Open | Done | [y] Text"),
    ("It was in\n2024. Then it ended.", "It was in 2024. Then it ended."),
    ("Text\n    goes on.", "Text goes on."),
    ("````\n```\na;\n```\n````\nText.", "Text."),
    ("```\nnever closed;\n\nstill code;", ""),
    ("a | b\n--|--\nc; | d\n\nText.", "Text."),
    ("Text.\n| a |\n|:-:|\n| b; |\n# Title\nMore.", "Text. | More."),
    ("---\na: b; c\n---\nText.", "Text."),
    ("+++\na = 'b; c'\n\n[d]\n+++\nText.", "Text."),
    ("---\n\nText.\n\n---\n\nMore.", "Text. | More."),
    ("Use ``a ` b;`` and `c\nd` and ` alone.", "Use § and § and ` alone."),
    (r"A \*star\*, a \` tick, a \\ and \q.", r"A *star*, a ` tick, a \ and §."),
    ("A &amp; B&nbsp;C, don&rsquo;t, R&D; &bogus; &#x41;", "A & B C, don't, R&D; § A"),
    ("One  \nTwo\\\nThree  \nfour", "One\nTwo\nThree four"),
    ("A ~~b~~ ***c*** _d_ ~5 * 3", "A b c d ~5 * 3"),
    ("See ![it's; alt](a.png) and [![b](c)](d).", "See § and §."),
    ("See <https://a.b/c;d> or <me@a.b>.", "See § or §."),
    ('See [the *page*](<a b;c> "it\'s; x") and [b](c(d);e).', "See the page and b."),
    ("See [a][b;c], [don't], [won't][] and [d].\n\n[don't]: /a\n[won't]: /b\n  'it; is'", "See a, §, § and [d]."),
    ("The cell rows[0][1] is set.", "The cell rows[0][1] is set."),
    ("[https://a.b/c](https://a.b/c) is up; **https://a.b/d** too.", "§ is up; § too."),
    ("At https://a.b/_x_/*y*;z?a[]=1&amp;b=2, or www.a.b/it's.", "At §, or §."),
    ("Match src/*/lib/*.py and __init__.py here.", "Match § and § here."),
    ("Run:\n$ a; b \\\n  c; d\nThen stop.", "Run: | Then stop."),
    ("me@box:~/src$ a; b\n\n(venv) $ a; b\n\nPS C:\\> a; b\n\n- $ a; b\n\n$ 5 is the fee.", "$ 5 is the fee."),
]

SITES = [
    ('!!! note "It\'s; a title"\n    One.\n\n    - Two\n\n        Three\n\nFour.', "One. | Two | Three | Four."),
    ("???+ tip\n\n\tOne.\n\n\t    code;\n\n    code;", "One. | code;"),
    ('=== "A; b"\n\n    One.\n\n    !!! note\n\n        Two.\n\n=== "C"\n    ```\n    a;\n    ```', "One. | Two."),
    ("1. One\n\n    !!! note\n        Two\n\n2. Three", "One | Two | Three"),
    ("!!! note\n\nText.\n\n    code;", "Text."),
    ("Text.\n{: .a style='b; c' }\n\nA [link](x){ .b target=_blank } here.", "Text. | A link here."),
    ("::: pkg.mod\n  options:\n    a: b;\n\nText.", "Text."),
    ('--8<-- "a;b.md"\n\n--8<--\na;b.md\n--8<--\n\n{!a;b.md!}\n\n[TOC]\n\n*[A]: it; is\n\nText.', "§ | Text."),
    ("Press ++ctrl+c++ in C++ or C++.", "Press § in C++ or C++."),
    ("/// note | It's; a title\n    type: a;\n\nText.\n///", "Text."),
    (":::tip[It's; a title]\nOne.\n:::\nTwo.", "One. | Two."),
    ("::: warning STOP; now\nOne.\n\n```\na;\n```\n:::", "One."),
    ("::::{grid}\n:gutter: 2;\n:::{note} One.\n:class: a;\n\nTwo.\n:::\n::::", "One. | Two."),
    (":::{code-block} c\na;\n\nb;\n:::\nText.", "Text."),
    ("````{admonition} It's; a title\n---\nclass: a;\n---\nOne.\n```{code-cell}\na;\n```\n````\nTwo.", "One. | Two."),
    ("```{figure} a.png\n:alt: it's;\n  more;\n\nThe caption.\n```\n```{python}\na;\n```", "The caption."),
    ("- One\n\n  ~~~{tip}\n  Two\n  ~~~\n- Three", "One | Two | Three"),
    ("(a;b)=\nSee {ref}`it's <a>` and {py:func}`b`.\n% it's; hidden\n+++\n%s is text.", "See § and §. | %s is text."),
    ("> [!WARNING]\n> One\n> two.\n>\n> - Three\n>\n> > Quoted.\n\n> Quoted.", "One two. | Three"),
    ("> [!tip]- One\n> two.", "One two."),
    (
        "A.[^n] B.\n\n[^n]: One\n    two.\n\n    Three.\n\n        code;\n[^m]: Four.",
        "A. B. | One two. | Three. | Four.",
    ),
    ("Term\n: One.\n: Two.\n\nOther\n\n:   Three.\n\n    Four.", "Term | One. | Two. | Other | Three. | Four."),
    ("See [[It's; a page]] now.", "See § now."),
    ("import Tabs from '@theme/Tabs';\n\nimport duties apply.", "import duties apply."),
]

MATH = [
    (
        "Let $f(x; y)$ and $$a; b$$ and \\(c; d\\) and $`e; f`$ and $ g \\; h $ hold.",
        "Let § and § and § and § and § hold.",
    ),
    ("It costs $5; or $6-$7, or 8$; or 9$.", "It costs $5; or $6-$7, or 8$; or 9$."),
    (r"In 10$^{a;}$ and $\mu;$m, the $(n; 1)$th has $$b; \text{if $c$}$$ rows.", "In 10§ and §m, the §th has § rows."),
    ("So \\begin{align} a;\n+ b\n\nc; \\end{align} holds.", "So § holds."),
    ("One:\n\\begin{a}\n\\begin{a}\nb;\n\\end{a}\n- c;\n\\end{a}\nTwo.", "One: | Two."),
    ("Use `\\begin{a}`.\n\nText.\n\nUse `\\end{a}`.", "Use §. | Text. | Use §."),
    ("See [](#a) and [](#b) and stop.", "See § and § and stop."),
    ("From $5 each; then ($x$) more.", "From $5 each; then (§) more."),
    ("Set $HOME; then $PATH.", "Set §; then §."),
    ("One.\n$$\na;\n\n- b\n$$ (eq)\nTwo.", "One. | Two."),
    ("$$ a;\nb $$\n\n\\[\nc;\n\\]\n\n\\begin{align*}\nd;\n\\end{align*}\nText.", "Text."),
    ("So $$\na;\n- b\n$$\n\nText.\n\n$$\nc;\n$$", "So § | Text."),
    ("$$\na;\n$$ holds.\n\n$$ is a price band.", "§ holds. | $$ is a price band."),
    ("- One\n\n  $$\n  a;\n  $$\n- Two", "One | Two"),
]

TEMPLATES = [
    ("{% if a > b; %}\nOne.\n{% else %}\nTwo {% if c %}x{% endif %}.\n{% endif %}", "One. | Two x."),
    ('{% include a.html\n\n  b="it\'s;" %}\nText.', "Text."),
    ("{%- raw -%}\na;\n\nb;\n{%- endraw -%}\nUse {% raw %}{{ a; }}{% endraw %} here.", "Use § here."),
    ("{% comment %}\na;\n\nb;\n{% endcomment %}\nOne {# it's; #} two.", "One two."),
    ("The value\n{{ a | b: ';' }}\nis set.", "The value § is set."),
    ("{{< highlight go >}}\na;\n\nb;\n{{< /highlight >}}\n{{% note %}}\nText.\n{{% /note %}}", "Text."),
    ('{{< note >}}One {{< term id="a;" >}} two.{{< /note >}}', "One § two."),
    ('{{< tab name="a" codelang="c" >}}\na;\n{{< /tab >}}\n{{< tab name="b" >}}\nText.\n{{< /tab >}}', "Text."),
    ('See [a]({{< ref "b; c" >}}) and [d]({{ site.url }}/e;f).\n\n[g]: {{ site.url }}/h;', "See a and d."),
    ("A lone {{ or {% is text; it stays.", "A lone {{ or {% is text; it stays."),
]

HTML = [
    ("Press <kbd>it's</kbd>, <code>a;</code>, <samp>b;</samp> or <TT>c;</TT>.", "Press §, §, § or §."),
    ('A <a href="x" title="b > c;">link</a> and <img alt="it\'s"> here.<br/>Next', "A link and § here.\nNext"),
    ("Replace <name> in List<T>, if a < b; or c > d.", "Replace § in List§, if a < b; or c > d."),
    ("The <script> tag is text.\n\nSo is this.", "The § tag is text. | So is this."),
    ("A <table> with no end.\n\nText.", "A | with no end. | Text."),
    ("<details>\n<summary>One</summary>\nTwo `a;`\n- Three\n```\nb;\n```\n</details>", "One | Two § | Three"),
    ("<div>\n    <p>One\n        two.</p>\n    <pre>\na;\n\nb;</pre>\n</div>\n\n    code;", "One two."),
    ("<div><p>One.</p><pre>a;\n\nb;</pre></div>", "One."),
    ("<table><tr><td>\n\nCell;\n\n</td></tr></table>\n\n<h2>Title;</h2>\n\nText.", "Text."),
    ("<blockquote>\n\nQuoted.\n\n</blockquote>\n\nText.", "Text."),
    ("<!-- a;\n\nb; -->\nOne <!-- c; --> two.\n\n<style>\np { a: b; }\n\n</style>", "One two."),
    ("Text.\n\n<!-- never closed;\n\nhidden;", "Text."),
    ("<b>One</b> goes\n<i>on</i>\nhere.", "One goes on here."),
]

MDX = [
    ("import {\n  a,\n\n  b,\n} from 'c';\nexport function D() {\n  a;\n\n  return <p>it's</p>;\n}\n\nText.", "Text."),
    ("export const a = `\nb;\n\nc;`;\n\nexports are text.", "exports are text."),
    ("<Card\n  a=\"it's > b\"\n\n  b={{ c: '}', d: () => { e; } }}\n  {...f}\n>\n  Text.\n</Card>", "Text."),
    ("{/* it's;\n\n hidden */}\nOne {/* a; */} two {a({ b: `}` })}{' '}three.", "One two § three."),
    ("{items.map((a) => {\n  b;\n\n  return <li>it's</li>;\n})}\n\nText.", "Text."),
    (
        "<A>\n        - One\n        - Two\n\n        Three\n"
        "        ```\n        a;\n        ```\n        # Title\n</A>",
        "One | Two | Three",
    ),
    ("<Tab>One</Tab>\n<Tab>Two</Tab><Tab>Three</Tab>", "One | Two | Three"),
    ('See <Link to="/a">the page</Link> and <Icon /> now.', "See the page and § now."),
    ("<>\n\tOne.\n</>\n<Tabs.Tab>Two.</Tabs.Tab>", "One. | Two."),
    ("<CodeBlock>\n{`a;\n\nb;`}\n</CodeBlock>\nUse <Code>c;</Code>.", "Use §."),
    ("<Note>One\ntwo.\n\nThree.</Note>", "One two. | Three."),
    ("    Indented text.\n\nAn \\{ escaped; brace.", "Indented text. | An { escaped; brace."),
    ("<Steps>\n  1. One\n\n     Two\n  2. Three\n</Steps>", "One | Two | Three"),
]


@pytest.mark.parametrize(("text", "expected"), [*COMMONMARK, *SITES, *MATH, *TEMPLATES, *HTML])
def test_prose_of_markdown(text, expected):
    assert prose(text) == expected


@pytest.mark.parametrize(("text", "expected"), MDX)
def test_prose_of_mdx(text, expected):
    assert prose(text, "mdx") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("  **One** two `a`  \n", [("**One** two `a`", "paragraph", "blocks", "  ")]),
        ("> 1. One\n>    two", [("One\n>    two", "quote", "blocks", ">    ")]),
        ("- - [x] One", [("One", "item", "blocks", "    ")]),
        ("> [!NOTE]\n> One", [("One", "paragraph", "blocks", "> ")]),
        ("> **Note:** One", [("**Note:** One", "paragraph", "blocks", "> ")]),
        ("> **User:** One", [("**User:** One", "quote", "blocks", "> ")]),
        ("> One\n>\n> **Note:** Two", [("One", "quote", "blocks", "> "), ("**Note:** Two", "quote", "blocks", "> ")]),
        ("[^long-name]: One", [("One", "paragraph", "blocks", "    ")]),
        ("Term\n:   One", [("Term", "paragraph", "line", ""), ("One", "paragraph", "blocks", "    ")]),
        ("## One ##", [("One", "heading", "line", "")]),
        ("| a \\| b |\n|-|", [("a \\| b", "table", "line", "")]),
        ("<div>\n  One\n</div>", [("One", "paragraph", "lines", "  ")]),
        ("<div>\n\nOne\n\n</div>", [("One", "paragraph", "blocks", "")]),
        ("<Note>One</Note>", [("One", "paragraph", "lines", "")]),
        ("One\n{: .note}", [("One", "paragraph", "lines", "")]),
        ("```{note} One\n```", [("One", "paragraph", "line", "")]),
        ("One <!-- note -->", [("One", "paragraph", "blocks", "")]),
    ],
)
def test_a_block_says_what_can_replace_it(text, expected):
    assert places(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("*a* __b__ ~~c~~", [("italic", "*", "*"), ("bold", "__", "__"), ("other", "~~", "~~")]),
        ("***a** b*", [("italic", "*", "*"), ("bold", "**", "**")]),
        ("[*a*](b) *[c*][d]", [("link", "[", "](b)"), ("italic", "*", "*"), ("link", "[", "][d]")]),
        ("<em>a</em> <b>b</b>", [("italic", "<em>", "</em>"), ("other", "<b>", "</b>")]),
        ("2*x*y", [("other", "*", "*")]),
        ("**my_name**", [("bold", "**", "**")]),
        ("https://a.b/*c*/d ./a-*b*-c.txt __init__ a_b_c ![*a*](b)", []),
    ],
)
def test_marks(text, expected):
    (block,) = outline(text).blocks
    assert [(mark.kind, mark.opener.of(text), mark.closer.of(text)) for mark in block.marks] == expected


@pytest.mark.parametrize(
    ("formula", "breaks"), [("$a % b\nc$", 1), ("\\begin{a} b\nc\n\\end{a}", 2), ("$$a \\\\\nb$$", 1), ("$$a\nb$$", 0)]
)
def test_a_formula_with_rows_or_a_comment_keeps_its_lines(formula, breaks):
    assert [kind for kind, _ in outline(f"So {formula} holds.").landmarks] == ["break in code"] * breaks


def test_landmarks_name_the_structure_and_skip_paragraphs():
    text = (
        "# A\n\nText *a*.\n\n- b\n- c\n\n> d\n\n***\n```\n```\n\n    e\n\n[f]: g\n\n[^h]: i\n\n!!! note\n\n|j|\n|-|\n"
    )
    assert [(kind, text[start]) for kind, start in outline(text).landmarks] == [
        *[("heading", "#"), ("list", "-"), ("item", "-"), ("item", "-"), ("quote", ">"), ("rule", "*")],
        *[("fence", "`"), ("code", "e"), ("reference", "["), ("footnote", "["), ("admonition", "!"), ("table", "|")],
    ]


@pytest.mark.parametrize("kind", ["markdown", "mdx"])
@pytest.mark.parametrize("form", ["<!-- @ -->", "<!--@-->", "{/* @ */}", "% @", "[//]: # (@)", "---\n# @\n---"])
def test_a_directive_leaves_the_paragraph_below_it(form, kind):
    text = form.replace("@", "plainly-disable-next-line semicolon") + "\nOne; two."
    assert directives(text, kind) == [("plainly-disable-next-line", "semicolon")]
    assert prose(text, kind) == "One; two."


def test_a_directive_in_code_is_not_one():
    assert directives("`<!-- plainly-disable a -->`\n\n```\n<!-- plainly-disable a -->\n```") == []


@pytest.mark.parametrize("marker", ["> ", "- ", "[^a]: "])
def test_deep_text_is_read_or_refused_and_never_dropped(marker):
    assert [block.prose.text for block in outline(marker * MAX_NESTING + "Deep.").blocks] == ["Deep."]
    with pytest.raises(PlainlyError, match=r"sample:3: .* over the limit of 100 levels"):
        outline("Text.\n\n" + marker * (MAX_NESTING + 1) + "Deep.")
