"""What the commands and characters of LaTeX maths are."""

import unicodedata

from glossator.notation.unit_names import IN_MATHS

_LOWER = (
    "alpha beta gamma delta zeta eta theta iota kappa mu nu xi pi rho sigma tau upsilon chi psi"
    " omega"
)
_UPPER = "Gamma Delta Theta Xi Pi Sigma Upsilon Phi Psi Omega"

LETTERS = (
    {f"\\{name}": unicodedata.lookup(f"greek small letter {name}") for name in _LOWER.split()}
    | {f"\\{name}": unicodedata.lookup(f"greek capital letter {name}") for name in _UPPER.split()}
    | {r"\lambda": "λ", r"\Lambda": "Λ", r"\epsilon": "ϵ", r"\varepsilon": "ε", r"\phi": "ϕ"}
    | {r"\varphi": "φ", r"\vartheta": "ϑ", r"\varrho": "ϱ", r"\varsigma": "ς", r"\varpi": "ϖ"}
    | {r"\varkappa": "ϰ", r"\ell": "ℓ", r"\hbar": "ℏ", r"\Re": "ℜ", r"\Im": "ℑ"}
)
"""Commands that are one letter, with that letter."""

RELATIONS = {
    "=": "=", "<": "<", ">": ">", r"\equiv": "≡", r"\approx": "≈", r"\simeq": "≃", r"\sim": "∼",
    r"\cong": "≅", r"\propto": "∝", r"\leq": "≤", r"\geq": "≥", r"\neq": "≠", r"\ll": "≪",
    r"\gg": "≫", r"\in": "∈", r"\notin": "∉", r"\subset": "⊂", r"\subseteq": "⊆",
    r"\to": "→", r"\leftarrow": "←", r"\lesssim": "≲", r"\gtrsim": "≳",
}  # fmt: skip
EQUALS = frozenset({"=", r"\equiv", r"\approx", r"\simeq", r"\cong"})

SIGNS = RELATIONS | {
    r"\cdot": "·", r"\times": "×", r"\pm": "±", r"\infty": "∞", r"\partial": "∂", r"\nabla": "∇",
    r"\circ": "∘", r"\prime": "′", r"\sum": "∑", r"\prod": "∏", r"\int": "∫", r"\dots": "…",
    r"\langle": "⟨", r"\rangle": "⟩", r"\perp": "⊥", r"\parallel": "∥", r"\dagger": "†",
}  # fmt: skip

ACCENTS = {
    r"\dot": "\u0307", r"\ddot": "\u0308", r"\bar": "\u0304", r"\hat": "\u0302",
    r"\tilde": "\u0303", r"\vec": "\u20d7", r"\check": "\u030c", r"\breve": "\u0306",
    r"\underline": "\u0332", r"\mathring": "\u030a", r"\acute": "\u0301",
}  # fmt: skip

FONTS = {
    r"\mathbf": "BOLD", r"\mathcal": "SCRIPT", r"\mathbb": "DOUBLE-STRUCK", r"\mathfrak": "FRAKTUR",
}  # fmt: skip
"""Fonts that make a different symbol, with their names in Unicode."""

UPRIGHT = r"\mathrm"
TEXT = r"\text"
FRACTION = r"\frac"

_SPELLINGS = {
    UPRIGHT: r"\mathit \mathsf \mathtt \operatorname \mathnormal \mathup \symup \textit \textsf"
    r" \texttt \textsc \emph",
    TEXT: r"\textrm \mbox \hbox \textnormal \textup",
    FRACTION: r"\dfrac \tfrac \cfrac \nicefrac \sfrac",
    r"\mathbf": r"\bm \boldsymbol \pmb \textbf \mathbold \symbf \mathbfit \bold",
    r"\mathcal": r"\mathscr",
    r"\bar": r"\overline",
    r"\hat": r"\widehat",
    r"\tilde": r"\widetilde",
    r"\vec": r"\overrightarrow",
    r"\leq": r"\le \leqslant",
    r"\geq": r"\ge \geqslant",
    r"\neq": r"\ne",
    r"\equiv": r"\coloneqq \triangleq \doteq \coloneq ≔",
    r"\to": r"\rightarrow \longrightarrow",
    r"\dots": r"\ldots \cdots \dotsc \dotsb",
    r"\circ": r"° \degree \textdegree",
    r"\cdot": "⋅",
    r"\mu": r"µ \textmu",
    r"\Delta": "∆",
    r"\Omega": "\u2126",
    "*": r"\ast \star ∗",
    "-": "− –",
    "|": r"\vert \lvert \rvert \mid",
    ":": r"\colon",
    ",": "， 、",
}
ALIASES = (
    {other: name for name, others in _SPELLINGS.items() for other in others.split()}
    | {letter: name for name, letter in (LETTERS | SIGNS).items()}
    | {f"\\up{name[1:]}": name for name in LETTERS}
    | {f"\\var{name}": f"\\{name}" for name in _UPPER.split()}
)
"""Each other spelling, with the one that canonical names use."""

SWITCHES = {
    r"\rm": UPRIGHT, r"\it": UPRIGHT, r"\sf": UPRIGHT, r"\tt": UPRIGHT, r"\bf": r"\mathbf",
    r"\boldmath": r"\mathbf", r"\cal": r"\mathcal",
}  # fmt: skip
"""Old font commands, which hold to the end of their group."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SPACES = _words(r"\, \; \: ~ \enspace \thinspace") | {"\\ "}
BREAKS = _words(r"\quad \qquad \\")
INVISIBLE = _words(
    r"\left \right \middle \big \Big \bigg \Bigg \bigl \bigr \Bigl \Bigr \biggl \biggr \Biggl"
    r" \Biggr \displaystyle \textstyle \scriptstyle \scriptscriptstyle \limits \nolimits \! &"
    r" \nonumber \notag \ensuremath \mathop \mathord \mathrel \small \tiny \scriptsize \xspace"
    r" \footnotesize \protect \relax \/ $ \boxed"
)
INVISIBLE_WITH_ARGUMENT = _words(
    r"\label \tag \begin \end \hspace \vspace \phantom \vphantom \hphantom \color \textcolor"
    r" \ref \eqref"
)

FUNCTIONS = _words(
    "sin cos tan cot sec csc sinh cosh tanh coth arcsin arccos arctan exp log ln lg min max sup"
    " inf lim arg argmin argmax det tr Tr erf erfc sgn sign div grad curl rot diag mod abs const"
)
PROSE = _words("a an and or if for all with where when then else otherwise in on at is to of as by")
NAMED_NUMBERS = _words(
    "Re Pr Nu Sc Sh Da Pe Ra Gr Bi Fo Le Ma Kn We Fr St Ri Ro Bo Ca Ec Eu Oh Ja Ar Ga Gz Ha Wi De"
    " Ka Eo Mo"
)
"""Dimensionless numbers, which authors type as two italic letters."""

UNITS = IN_MATHS
"""The units that are told from symbols inside maths."""

COMMANDS = frozenset(
    {*LETTERS, *SIGNS, *ACCENTS, *FONTS, *ALIASES, *ALIASES.values(), *SWITCHES}
    | {*SPACES, *BREAKS, *INVISIBLE, *INVISIBLE_WITH_ARGUMENT}
    | {f"\\{name}" for name in FUNCTIONS}
    | _words(r"\sqrt \SI \si \num \qty \unit \ce \oplus \otimes \cup \cap \forall \exists \mp")
)
"""Standard commands. Any other is most likely an author's own macro."""
