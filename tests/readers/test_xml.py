import pytest

from glossator.errors import InputError
from glossator.readers import xml
from glossator.readers.builder import Builder

MATH = '<m:math xmlns:m="http://www.w3.org/1998/Math/MathML">{}</m:math>'
FLUX = MATH.format("<m:mi>q</m:mi><m:mo>=</m:mo><m:mi>h</m:mi>")

JATS = rf"""<article><front><article-meta>
<title-group><article-title>CO<sub>2</sub> capture</article-title></title-group>
<abstract><p>We model it.</p></abstract></article-meta></front>
<body><sec><label>1</label><title>Model</title><sec><title>Flux</title>
<p>As shown [<xref ref-type="bibr">3</xref>,<xref ref-type="bibr">4</xref>],<fn><p>Note.</p></fn>
<disp-formula><label>(7)</label><alternatives><tex-math>q=\varvec h</tex-math>{FLUX}</alternatives>
</disp-formula></p><p>where <inline-formula><tex-math>\documentclass{{minimal}}
\begin{{document}}$$h$$\end{{document}}</tex-math></inline-formula> is in &mu;m.</p>
<def-list><def-item><term><italic>k</italic></term><def><p>rate</p></def></def-item></def-list>
<table-wrap><label>Table 1</label><caption><p>Inputs</p></caption><table><tbody>
<tr><td rowspan="2">a</td><td colspan="2">b</td></tr><tr><td>c</td><td>d</td></tr>
</tbody></table></table-wrap></sec></sec></body>
<back><glossary><def-list><title>Greek</title>
<def-item><term>ρ</term><def><p>density</p></def></def-item></def-list></glossary>
<ref-list><title>Sources</title><ref>Smith</ref></ref-list></back></article>"""

ELSEVIER = f"""<full-text-retrieval-response xmlns:ce="urn:ce"><originalText><article>
<ce:floats><ce:table><ce:caption><ce:simple-para>Inputs</ce:simple-para></ce:caption>
<tgroup><colspec colname="a"/><colspec colname="b"/><colspec colname="c"/><tbody>
<row><entry namest="a" nameend="b">x</entry><entry>y</entry></row></tbody></tgroup>
</ce:table></ce:floats><head><ce:title>Tanks</ce:title></head>
<body><ce:nomenclature><ce:section-title>Nomenclature</ce:section-title><ce:def-list>
<ce:def-term><ce:italic>T</ce:italic>
  <ce:inf>w</ce:inf></ce:def-term><ce:def-description><ce:para>wall</ce:para></ce:def-description>
</ce:def-list></ce:nomenclature><ce:sections><ce:para>By <ce:cross-ref refid="b0005">[9]
</ce:cross-ref>, <ce:display><ce:formula><ce:label>(2)</ce:label>{FLUX}</ce:formula></ce:display>
holds.</ce:para></ce:sections></body><tail>Smith</tail>
</article></originalText></full-text-retrieval-response>"""


def read(text, encoding="utf-8"):
    builder = Builder("a.xml")
    xml.read_into(builder, text.encode(encoding), "a.xml")
    return builder.finish()


def outline(document):
    return [
        (block.kind, block.level or block.title, sentence.text)
        for block in document.blocks
        for sentence in document.sentences[block.start : block.end]
    ]


def article(paragraph, doctype=""):
    return f"{doctype}<article><body><p>{paragraph}</p></body></article>"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_jats(encoding):
    document = read(f'<?xml version="1.0" encoding="{encoding}"?>{JATS}', encoding)
    assert document.title == "CO₂ capture"
    assert outline(document) == [
        ("abstract", "", "We model it."),
        ("heading", 1, "Model"),
        ("heading", 2, "Flux"),
        ("paragraph", "", "As shown [1], $$q=h$$ where $h$ is in μm."),
        ("footnote", "", "Note."),
        ("item", "", "$k$: rate"),
        ("caption", "", "Inputs"),
        ("table", "Inputs", "a | b | "),
        ("table", "Inputs", " | c | d"),
        ("nomenclature", "Greek", "$ρ$ | density"),
    ]
    maths = document.sentences[3].maths
    assert [(one.number, one.location.line) for one in maths] == [("7", 6), (None, 7)]
    assert document.warnings == ()


def test_elsevier():
    document = read(ELSEVIER)
    assert document.title == "Tanks"
    assert outline(document) == [
        ("heading", 1, "Nomenclature"),
        ("nomenclature", "Nomenclature", "$T_{w}$ | wall"),
        ("paragraph", "", "By [1], $$q=h$$ holds."),
        ("caption", "", "Inputs"),
        ("table", "Inputs", "x |  | y"),
    ]


def test_formulas_that_are_pictures_are_counted():
    picture = "<inline-formula><inline-graphic/></inline-formula>"
    document = read(article(f"Here {picture} is the rate <disp-formula><graphic/></disp-formula>"))
    assert document.sentences[0].text.startswith("Here [formula] is the rate")
    assert document.warnings[0].message.startswith("2 formulas")


def test_no_outside_entity_or_dtd_is_loaded(tmp_path):
    (tmp_path / "note.txt").write_text("OUTSIDE")
    (tmp_path / "a.dtd").write_text('<!ENTITY other "OUTSIDE">')
    doctype = (
        f'<!DOCTYPE article SYSTEM "{(tmp_path / "a.dtd").as_uri()}" '
        f'[<!ENTITY note SYSTEM "{(tmp_path / "note.txt").as_uri()}">]>'
    )
    document = read(article("Before &note; and &other; after.", doctype))
    assert [sentence.text for sentence in document.sentences] == ["Before and after."]
    assert "&note;" in document.warnings[0].message


def test_a_cut_off_file_is_read_with_a_warning():
    document = read(JATS[: JATS.index("<def-list>") + 5])
    assert "where $h$ is" in document.sentences[3].text
    assert "cut off" in document.warnings[0].message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<svg><g/></svg>", "no JATS or Elsevier article"),
        ("<", "no XML"),
        (article("<bold>" * 200 + "x" + "</bold>" * 200), "more than 150 deep"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("opener", "closer"),
    [("<msqrt>", "</msqrt>"), ("<msub>", "</msub>"), ("<mfenced>", "</mfenced>")],
)
def test_the_deepest_nesting_allowed_is_read(opener, closer):
    document = read(article(f"<math>{opener * 145}<mi>z</mi>{closer * 145}</math>"))
    assert "z" in document.sentences[0].text


def body_texts(body):
    return [sentence.text for sentence in read(f"<article><body>{body}</body></article>").sentences]


@pytest.mark.parametrize(
    ("prose", "latex"),
    [
        ("<italic>R</italic> and <italic>T</italic>", "RT"),
        ("<italic>R</italic> only", r"\mathrm{RT}"),
        ("<italic>R</italic>, <italic>T</italic> and the ratio RT", r"\mathrm{RT}"),
        ("<italic>R</italic>, <italic>T</italic>, <math><mi>RT</mi></math>", r"\mathrm{RT}"),
        ("<math><mi>R</mi><mo>·</mo><mi>RT</mi><mo>·</mo><mi>T</mi></math>", r"\mathrm{RT}"),
    ],
)
def test_capitals_in_one_token_are_a_product_unless_used_as_a_name(prose, latex):
    formula = "<math><mfrac><mi>E</mi><mi>RT</mi></mfrac></math>"
    assert body_texts(f"<p>{formula}</p><p>{prose}</p>")[0] == rf"$\frac{{E}}{{{latex}}}$"


def test_only_the_marks_of_a_tables_notes_leave_its_symbols():
    cells = "".join(f"<th><italic>T<sub>g</sub></italic><sup>{m}</sup> (K)</th>" for m in "abc")
    notes = "<p><sup>a</sup> By DMA; <sup>b</sup> from x<sup>c</sup>.</p>"
    table = f"<table><tr>{cells}</tr></table><table-wrap-foot>{notes}</table-wrap-foot>"
    row = body_texts(f"<table-wrap>{table}</table-wrap>")[0]
    assert row == "$T_{g}$ (K) | $T_{g}$ (K) | $T_{g}^{c}$ (K)"


def test_an_acute_accent_after_a_symbol_is_a_prime():
    body = "<p>Darcy´s <italic>φ</italic>´ and <math><mi>n</mi></math>´ grow.</p>"
    assert body_texts(body) == ["Darcy´s $φ'$ and $n'$ grow."]


def test_an_upright_small_letter_is_a_symbol_where_the_sentence_explains_it():
    assert body_texts("<p>Heat is work and s is entropy.</p>") == [
        "Heat is work and $s$ is entropy."
    ]
