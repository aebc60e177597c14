import io
import zipfile

import pytest

from glossator.errors import InputError
from glossator.readers import sniff, word
from glossator.readers.builder import Builder
from glossator.readers.word import package

SPACES = 'xmlns:w="urn:w" xmlns:m="urn:m" xmlns:o="urn:o"'
STYLES = """
<w:style w:styleId="H"><w:name w:val="heading 2"/></w:style>
<w:style w:styleId="Mine"><w:name w:val="Mine"/><w:basedOn w:val="H"/></w:style>
<w:style w:styleId="T"><w:name w:val="Title"/></w:style>
<w:style w:styleId="Toc"><w:name w:val="toc 1"/></w:style>
<w:style w:styleId="Em"><w:basedOn w:val="Em"/><w:rPr><w:i/></w:rPr></w:style>"""


def docx(body, notes=""):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
        for name, inner in {
            "document": f"<w:body>{body}</w:body>",
            "styles": STYLES,
            "footnotes": notes,
        }.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {SPACES}>{inner}</w:{name}>")
    return data.getvalue()


def read(data):
    builder = Builder("a.docx")
    word.read_into(builder, data, "a.docx")
    return builder.finish()


def texts(body):
    return [sentence.text for sentence in read(docx(body)).sentences]


def p(*runs, style=""):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{"".join(runs)}</w:p>'


def r(text, font=""):
    return f"<w:r><w:rPr>{font}</w:rPr><w:t>{text}</w:t></w:r>"


def m(tag, *inner):
    parts = (part if part.startswith("<") else f"<m:r><m:t>{part}</m:t></m:r>" for part in inner)
    return f"<m:{tag}>{''.join(parts)}</m:{tag}>"


def field(code, shown):
    mark = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    code = f"<w:r><w:instrText>{code}</w:instrText></w:r>"
    return mark("begin") + code + mark("separate") + r(shown) + mark("end")


def table(*cells):
    return f"<w:tbl><w:tr>{''.join(f'<w:tc>{cell}</w:tc>' for cell in cells)}</w:tr></w:tbl>"


@pytest.mark.parametrize(
    ("omml", "latex"),
    [
        (m("sSubSup", m("e", "T"), m("sub", "wall"), m("sup", "2")), r"T_{\mathrm{wall}}^{2}"),
        (m("d", m("e", m("f", m("num", "a"), m("den", "b")))), r"\left(\frac{a}{b}\right)"),
        (m("acc", m("accPr", '<m:chr m:val="\u0307"/>'), m("e", "m")), r"\dot{m}"),
        (m("nary", m("sub", "0"), m("sup", "L"), m("e", "x")), r"\int_{0}^{L} x"),
        (m("rad", m("deg"), m("e", "x")), r"\sqrt{x}"),
        (m("func", m("fName", "exp"), m("e", "x")), r"\exp x"),
        (m("bar", m("barPr", '<m:pos m:val="top"/>'), m("e", "u")), r"\bar{u}"),
    ],
)
def test_equations(omml, latex):
    assert texts(p(r("Take "), m("oMath", omml))) == [f"Take ${latex}$"]


@pytest.mark.parametrize(
    "equation",
    [
        p(m("oMath", "q=h"), "<w:r><w:tab/></w:r>", r("("), field("SEQ Equation", "3"), r(")")),
        p(m("oMathPara", m("oMath", m("eqArr", m("e", "q=h#", m("d", m("e", "3"))))))),
        table(p(m("oMathPara", m("oMath", "q=h"))), p(r("(3)"))),
        p(r("q=h", "<w:i/>"), "<w:r><w:tab/></w:r>", r("(3)")),
    ],
)
def test_numbered_equations(equation):
    (sentence,) = read(docx(p(r("So")) + equation + p(r("where it ends.")))).sentences
    assert sentence.text == "So $$q=h$$ where it ends."
    assert sentence.maths[0].number == "3"


def test_styled_runs_and_the_symbol_font():
    body = p(
        r("T", '<w:rStyle w:val="Em"/>'),
        r("w", '<w:vertAlign w:val="subscript"/>'),
        r(", "),
        r("r", '<w:rFonts w:ascii="Symbol"/>'),
        r(" and "),
        '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>',
        r(" x", '<w:i w:val="0"/>'),
    )
    assert texts(body) == ["$T_{w}$, $ρ$ and $μ$ x"]


def test_tracked_changes_are_accepted():
    first = f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{r('The ')}</w:p>"
    second = p(f"<w:del>{r('old')}</w:del><w:ins>{r('new')}</w:ins>", r("x", "<w:vanish/>"))
    row = f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{p(r('gone'))}</w:tc></w:tr></w:tbl>"
    assert texts(first + second + row) == ["The new"]


def test_structure():
    wide = '<w:tcPr><w:gridSpan w:val="2"/></w:tcPr>'
    body = [
        p(r("Tanks"), style="T"),
        p(r("Model 3"), style="Toc"),
        p(r("Model"), style="Mine"),
        p(
            r("By "),
            field("ADDIN EN.CITE", "(Smith)"),
            '<w:r><w:footnoteReference w:id="2"/></w:r>',
        ),
        p(m("oMath", "d"), r(" = diameter")),
        p(r("Table 1. Inputs")),
        table(wide + p(m("oMathPara", m("oMath", "k"))), p(r("rate"))),
        p(field("ADDIN EN.REFLIST", "Smith, A book")),
    ]
    document = read(docx("".join(body), f'<w:footnote w:id="2">{p(r("Note."))}</w:footnote>'))
    assert document.title == "Tanks"
    assert [
        (b.kind, b.level or b.title, document.sentences[b.start].text) for b in document.blocks
    ] == [
        ("heading", 2, "Model"),
        ("paragraph", "", "By [1]"),
        ("footnote", "", "Note."),
        ("item", "", "$d$ = diameter"),
        ("caption", "", "Table 1."),
        ("table", "Table 1. Inputs", "$k$ |  | rate"),
    ]


def test_old_equation_objects_and_pictures_are_counted():
    old = '<w:r><w:object><o:OLEObject ProgID="Equation.DSMT4"/></w:object></w:r>'
    picture = "<w:r><w:drawing/></w:r>"
    document = read(docx(p(r("Here "), old) + p(picture, r("(2)")) + p(picture)))
    assert document.warnings[0].message.startswith("2 formulas are")


def test_a_cut_off_file_is_named():
    data = docx(p(r("Text.")))[:-100]
    assert sniff.format_of(data, "a") == "word"
    with pytest.raises(InputError, match="damaged or cut off"):
        read(data)


def test_a_part_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(package, "LARGEST_PART", 1000)
    with pytest.raises(InputError, match="unpacks to more than"):
        read(docx(p(r("x" * 2000))))


def test_definitions_typed_in_one_equation_become_items():
    radius = m("sSub", m("e", "r"), m("sub", "H"))
    listed = m(
        "oMath",
        m("sSub", m("e", "n"), m("sub", "F")),
        "=Number of fibres, ",
        radius,
        "=Hydraulic radius",
    )
    assert texts(p(m("oMathPara", listed))) == [
        "$n_{F}$ = Number of fibres",
        "$r_{H}$ = Hydraulic radius",
    ]


def test_an_equation_with_a_remark_stays_an_equation():
    equation = m("oMath", "F=", m("sSub", m("e", "J"), m("sub", "t")), " Overall balance")
    assert texts(p(m("oMathPara", equation))) == [r"$$F=J_{t}\text{ Overall balance}$$"]
