import pytest
from lxml import etree

from glossator.readers.markup import mathml

X, TWO = "<mi>x</mi>", "<mn>2</mn>"
UPRIGHT = '<mi mathvariant="normal">{}</mi>'


@pytest.mark.parametrize(
    ("markup", "latex"),
    [
        ("<msub><mi>l</mi><mrow><mi>i</mi><mi>n</mi></mrow></msub>", "l_{in}"),
        ("<mn>9</mn><mo>.</mo><mn>67</mn><mo>×</mo><mi>Re</mi>", r"9.67\times\mathrm{Re}"),
        (UPRIGHT.format("N") + UPRIGHT.format("u"), r"\mathrm{Nu}"),
        (f"<msup><msub>{X}<mi>i</mi></msub>{TWO}</msup>", "x_{i}^{2}"),
        (f"<msup><msup>{X}{TWO}</msup>{TWO}</msup>", "{x^{2}}^{2}"),
        (f"<msup>{X}<mo>′</mo></msup>", "x'"),
        (f"<mover><msub>{X}{TWO}</msub><mo>˙</mo></mover>", r"\dot{x}_{2}"),
        (f"<mover><mrow>{X}{X}</mrow><mo>¯</mo></mover>", r"\overline{xx}"),
        (f"<munderover><mo>∑</mo><mi>i</mi>{TWO}</munderover>{X}", r"\sum_{i}^{2}x"),
        (f"<mfenced><mfrac>{X}{TWO}</mfrac></mfenced>", r"\left(\frac{x}{2}\right)"),
        (f"<mfenced open='{{' close='}}'>{X}{TWO}</mfenced>", r"\{x,2\}"),
        (f"<mroot>{X}<mn>3</mn></mroot>", r"\sqrt[3]{x}"),
        (f"<mi>l</mi><mi>n</mi>{X}", r"\ln x"),
        ("<mi mathvariant='bold'>u</mi><mo>⋅</mo><mi>𝑣</mi>", r"\mathbf{u}\cdot v"),
        (f"<mmultiscripts>{X}<mprescripts/><none/>{TWO}</mmultiscripts>", "{}^{2}x"),
        (f"{X}<mtext>share in %</mtext>", r"x\text{share in \%}"),
        ("<mfrac/>", r"\frac{}{}"),
        (f"<munder>{X}<mtext>Decay</mtext></munder>", r"\underset{\text{Decay}}{x}"),
        (
            f"<mo>[</mo><mtable><mtr><mtd>{X}</mtd><mtd>{TWO}</mtd></mtr></mtable><mo>]</mo>",
            r"[\begin{matrix} x & 2 \end{matrix}]",
        ),
    ],
)
def test_latex(markup, latex):
    assert mathml.latex(etree.fromstring(f"<math>{markup}</math>")) == latex
