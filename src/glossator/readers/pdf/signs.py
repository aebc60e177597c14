"""Characters by their part in a formula, with their LaTeX."""

from glossator.notation import vocabulary


def _commands(pairs: str) -> dict[str, str]:
    return {pair[0]: pair[1:] for pair in pairs.split()}


def _inverse(table: dict[str, str]) -> dict[str, str]:
    return {character: command for command, character in table.items()}


GREEK = _inverse(vocabulary.LETTERS) | dict(
    zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧοıȷ", "ABEZHIKMNOPTXoij", strict=True)
)
RELATIONS = _inverse(vocabulary.RELATIONS) | _commands(
    r"⩽\leq ⩾\geq ≦\leq ≧\geq ≔\equiv ≜\equiv ≒\approx ⇒\Rightarrow ⇔\Leftrightarrow"
    r" ↔\leftrightarrow ⇌\rightleftharpoons ↦\mapsto ⊃\supset ⊇\supseteq ⟶\to ＝= ∣|"
)
OPERATORS = _commands(
    r"++ −- // ∕/ ⁄/ ** ∗* ⋆\star ·\cdot ⋅\cdot ∙\cdot ×\times ÷\div ±\pm ∓\mp ∘\circ ◦\circ"
    r" ⊗\otimes ⊕\oplus ⊙\odot ∪\cup ∩\cap ∧\wedge ∨\vee ⊥\perp ∖\setminus"
)
PREFIXES = _commands(
    r"∂\partial ∇\nabla ∑\sum ∏\prod ∫\int ∬\iint ∭\iiint ∮\oint √\surd ∀\forall ∃\exists ¬\neg"
)
CONSTANTS = _commands(r"∞\infty ∅\emptyset …\dots ⋯\dots || ∥\| ‖\| ℘\wp")
OPENING = _commands(r"(( [[ {\{ ⟨\langle 〈\langle ⌊\lfloor ⌈\lceil")
CLOSING = _commands(r")) ]] }\} ⟩\rangle 〉\rangle ⌋\rfloor ⌉\rceil")
PRIMES = {"′": 1, "″": 2, "‴": 3}
_OTHERS = _commands(
    r"%\% #\# &\& _\_ ′\prime °\circ †\dagger ‡\ddagger •\bullet –- ~\sim ’\prime '\prime"
)

LATEX = GREEK | RELATIONS | OPERATORS | PREFIXES | CONSTANTS | OPENING | CLOSING | _OTHERS

ACCENTS = _inverse(vocabulary.ACCENTS) | _commands(
    r"˙\dot ¨\ddot ¯\bar ˉ\bar ‾\bar ˆ\hat ^\hat ˜\tilde ˇ\check ˘\breve ˚\mathring ´\acute `\grave"
    " \u0305\\bar \u0300\\grave"
)
NEGATION = "\u0338"
