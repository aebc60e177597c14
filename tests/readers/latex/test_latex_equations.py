import pytest


@pytest.fixture
def equations(read):
    def run(source):
        sentences = read(source).sentences
        return [(one.latex(m), m.number) for one in sentences for m in one.maths if m.display]

    return run


def test_each_row_is_an_equation_and_continuations_are_joined(equations):
    assert equations(
        r"""\begin{align} a&=b \label{x}\nonumber\\ &+c \\ -k&=q \tag{*}\\[2pt]
        M&=\mbox{number of cells} \notag \end{align}"""
    ) == [("a =b +c", "1"), ("-k =q", "*"), (r"M =\mbox{number of cells}", None)]


def test_split_shares_one_number_and_cases_stay_whole(equations):
    cases = r"f=\begin{cases}1&x\\0&y\end{cases}"
    assert equations(
        rf"""\begin{{equation}}\begin{{split}}a&=b\\&=c\end{{split}}\end{{equation}}
        \begin{{equation*}}{cases}\end{{equation*}} $$z \eqno(7)$$"""
    ) == [("a =b =c", "1"), (cases, None), ("z", "7")]


@pytest.mark.parametrize(
    ("source", "numbers"),
    [
        (r"\chapter{A} E E \chapter{B} E \appendix\chapter{C} E", "1.1 1.2 2.1 A.1"),
        (r"E \begin{subequations} E E \end{subequations} E", "1 2a 2b 3"),
        (
            r"\numberwithin{equation}{section}\section{A} E \section*{B} E \section{C} E",
            "1.1 1.2 2.1",
        ),
        (r"\section{A} E \appendix\section{B} E", "1 2"),
        (r"E \setcounter{equation}{0}\renewcommand\theequation{S\arabic{equation}} E", "1 S1"),
    ],
)
def test_numbers_are_those_that_latex_prints(equations, source, numbers):
    found = equations(source.replace("E", r"\begin{equation}x\end{equation}"))
    assert [number for _, number in found] == numbers.split()


def test_a_reference_reads_as_the_number_even_before_the_equation(texts):
    source = r"See \eqref{b}. So \begin{gather}x\\y\label{b}\end{gather}"
    assert texts(source)[0] == "See (2)."


def test_intertext_stands_between_its_rows(texts):
    assert texts(r"So \begin{align}a&=b \intertext{where} b&=c\end{align}") == [
        "So $$a =b$$ where $$b =c$$"
    ]
