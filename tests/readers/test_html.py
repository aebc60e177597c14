import pytest

from glossator.readers import html, markdown
from glossator.readers.builder import Builder

MATHML = "<math><msub><mi>c</mi><mi>p</mi></msub></math>"


def read(text, reader=html):
    builder = Builder("a.html")
    reader.read_into(builder, text.encode(), "a.html")
    return builder.finish()


def texts(document):
    return [sentence.text for sentence in document.sentences]


@pytest.mark.parametrize(
    "markup",
    [
        MATHML,
        '<math class="ltx_Math" alttext="\\displaystyle c_%\n{p}"><mi>wrong</mi></math>',
        '<span class="MathJax_Preview">cp</span><span class="MathJax">cp</span>'
        '<script type="math/tex">c_{p}</script>',
        f'<span class="MathJax">cp</span><script type="math/mml">{MATHML}</script>',
        f"<mjx-container><mjx-math>cp</mjx-math><mjx-assistive-mml>{MATHML}"
        "</mjx-assistive-mml></mjx-container>",
        '<span class="katex"><math><semantics><mi>c</mi><annotation encoding="application/x-tex">'
        'c_{p}</annotation></semantics></math><span class="katex-html">cp</span></span>',
        r'<span class="math inline">\(c_{p}\)</span>',
        "$c_{p}$",
        '<img class="math" alt="c_{p}">',
        '<span style="font-style: italic">c</span><sub>p</sub>',
    ],
)
def test_ways_to_write_maths(markup):
    assert texts(read(f"<p>Here {markup} costs $5.</p>")) == ["Here $c_{p}$ costs $5."]


@pytest.mark.parametrize(
    "markup",
    [
        '<table class="ltx_equation"><tr><td><math class="ltx_Math" alttext="q="></math></td>'
        '<td><math class="ltx_Math" alttext="h"></math></td><td class="ltx_eqn_eqno">(3)</td></tr>'
        "</table>",
        r"<table><tr><td>\(q=h\)</td><td>(3)</td></tr></table>",
        "<table><tr><td>(3)</td><td><i>q</i>=<i>h</i></td></tr></table>",
        "<p><i>q</i>=<i>h</i> &nbsp; (3)</p>",
        r'<script type="math/tex; mode=display">q=h \tag{3}</script>',
        r"<div>\[q=h<br>\tag{3}\]</div>",
    ],
)
def test_ways_to_number_an_equation(markup):
    (sentence,) = read(f"<p>So</p>{markup}<p>where it ends.</p>").sentences
    assert sentence.text.replace("= ", "=") == "So $$q=h$$ where it ends."
    assert sentence.maths[0].number == "3"


def test_only_the_article_is_read():
    document = read(
        """<html><head><title>Journal</title></head><body><nav>Home</nav><div>Sign in</div>
        <article><h1>Tanks</h1><ul><li><a href="#m">Model</a></li></ul>
        <div class="abstract"><p>We mix.</p></div>
        <h2>Model</h2><p>It is
        known.<sup><a href="#cit4">4</a></sup> See Table <a class="ref">2</a>.</p><pre>x = 1</pre>
        <dl><dt><i>k</i></dt><dd>rate</dd></dl>
        <h2>Nomenclature</h2><dl><dt><i>V</i></dt><dd>volume</dd></dl>
        <h2>References</h2><ol><li>Smith.</li></ol></article></body></html>"""
    )
    assert document.title == "Tanks"
    assert [(sentence.text, sentence.location.line) for sentence in document.sentences] == [
        ("Tanks", 2),
        ("We mix.", 3),
        ("Model", 4),
        ("It is known.[1]", 4),
        ("See Table 2.", 5),
        ("$k$: rate", 6),
        ("Nomenclature", 7),
        ("$V$ | volume", 7),
    ]
    kinds = " ".join(block.kind for block in document.blocks)
    assert kinds == "heading abstract heading paragraph item heading nomenclature"


def test_maths_saved_without_its_source_is_counted():
    document = read("<p>Here <mjx-container><svg></svg></mjx-container> is the rate.</p>")
    assert document.warnings[0].message.startswith("1 formula is")


def test_a_huge_span_is_cut():
    document = read('<table><tr><td colspan="999999" rowspan="999999">a</td></tr></table>')
    assert len(document.sentences[0].cells) == 200


def test_an_html_table_in_markdown():
    document = read("Text.\n\n<table>\n<tr><td>$a<b$</td><td>order</td></tr>\n</table>", markdown)
    assert texts(document) == ["Text.", "$a<b$ | order"]
    assert document.sentences[1].location.line == 4


def test_line_breaks_part_a_where_list_however_its_symbols_are_typed():
    lines = [
        r"\(m\) = mass",
        "P = power",
        "F<sub>d</sub> = drag",
        r"<span class='math'>\(g\)</span> = gravity",
    ]
    page = f"<p>where:<br>{'<br>'.join(lines)}</p>"
    assert texts(read(page)) == [
        "where:",
        "$m$ = mass",
        "$P$ = power",
        "$F_{d}$ = drag",
        "$g$ = gravity",
    ]


def test_a_sphinx_display_keeps_its_number():
    page = (
        r'<div class="math"><span class="eqno">(4)<a class="headerlink">¶</a></span>\[q=h\]</div>'
    )
    (sentence,) = read(page).sentences
    assert (sentence.text, sentence.maths[0].number) == ("$$q=h$$", "4")
