"""What the reader knows of LaTeX and its packages, as tables."""

from typing import TypeVar

from glossator.readers.latex.tokens import commands

_Value = TypeVar("_Value")


def each(names: str, value: _Value) -> dict[str, _Value]:
    """The same value for each of the commands."""
    return dict.fromkeys(commands(names), value)


HEADINGS = "part chapter section subsection subsubsection paragraph subparagraph"
CITATIONS = (
    "cite citep citet citealp citealt citenum citeyear citeyearpar citeauthor Cite Citep Citet"
    " Citeauthor parencite Parencite textcite Textcite autocite Autocite footcite supercite"
    " smartcite fullcite sidecite citetitle cites parencites textcites autocites onlinecite citen"
    " citeA citeN citeB citeNP shortcite shortciteA newcite upcite"
)
EQUATIONS = frozenset(
    [
        "equation",
        "displaymath",
        "align",
        "flalign",
        "alignat",
        "xalignat",
        "gather",
        "multline",
        "eqnarray",
        "IEEEeqnarray",
        "dmath",
        "empheq",
        "DispWithArrows",
    ]
)
TABLES = {
    **dict.fromkeys(
        [
            "tabular",
            "longtable",
            "supertabular",
            "xtabular",
            "mpsupertabular",
            "tblr",
            "longtblr",
            "talltblr",
            "booktabs",
            "NiceTabular",
            "tabu",
            "longtabu",
            "deluxetable",
        ],
        "o",
    ),
    **dict.fromkeys(["tabular*", "tabularx", "tabulary", "xltabular", "NiceTabularX"], "mo"),
}
"""The arguments that come before each table's columns."""
FLOATS = frozenset(
    [
        "figure",
        "table",
        "sidewaysfigure",
        "sidewaystable",
        "wrapfigure",
        "wraptable",
        "marginfigure",
        "margintable",
        "SCfigure",
        "SCtable",
        "floatingfigure",
        "algorithm",
        "listing",
        "scheme",
        "teaserfigure",
    ]
)
NOMENCLATURES = frozenset(
    [
        "nomenclature",
        "thenomenclature",
        "Nomenclature",
        "IEEEdescription",
        "symbollist",
        "notation",
        "listofsymbols",
        "symbols",
        "abbreviations",
    ]
)

PROTECTED = commands(
    f"{HEADINGS} {CITATIONS} begin end input include item caption footnote label ref eqref cref"
    " Cref autoref title maketitle nomenclature printnomenclature appendix par \\ [ ] ( ) tag"
    " nonumber notag bibliography tableofcontents listoffigures listoftables includegraphics url"
    " href hline multicolumn ensuremath text mbox left right emph textbf textit rm bf it tt sf em"
    " normalsize small footnotesize scriptsize tiny large Large LARGE huge Huge jabstract"
    " eabstract abstract gls SI frontmatter mainmatter backmatter def newcommand renewcommand"
    " cleardoublepage clearpage newpage author date thanks entry underline"
)
"""Classes restyle these. What they mean stays the same, so a new definition is ignored."""
PROTECTED_ENVIRONMENTS = frozenset(
    {
        *EQUATIONS,
        *TABLES,
        *FLOATS,
        *["nomenclature", "thenomenclature", "abstract", "thebibliography"],
    }
    | {
        *[
            "itemize",
            "enumerate",
            "description",
            "subequations",
            "appendices",
            "array",
            "cases",
            "titlepage",
        ]
    }
)
ANNOUNCED = commands("theequation thesection thechapter nomentryend")
"""A definition of one of these is passed on as `\\name={body}`."""
DECLARATIONS = {
    **each("newglossaryentry storeglosentry DeclareAcronym", "mm"),
    **each("longnewglossaryentry", "mmm"),
    **each("newacronym newabbreviation", "ommm"),
    **each("acro acrodef newacro", "mom"),
    **each("glsxtrnewsymbol DeclareSIUnit", "omm"),
    **each("numberwithin counterwithin counterwithout", "omm"),
    "\\newglossary": "ommmmo",
    "\\newcolumntype": "mom",
}
"""Passed on as `\\name=` with every argument in braces."""
LOW_LEVEL = commands(
    "setbox futurelet catcode halign ialign ooalign mathpalette mathchoice mathchar advance loop"
    " tikz uppercase lowercase afterassignment aftergroup obeylines everypar write"
)
MATHS_WITH_ARGUMENT = commands(
    "dot ddot hat bar tilde vec check breve overline underline widehat widetilde sqrt frac dfrac"
    " tfrac mathbf mathrm mathit mathcal mathbb mathsf mathscr mathfrak bm boldsymbol pmb"
)
DRAWING_SUFFIXES = (".pdf_tex", ".eps_tex", ".pdf_t", ".pstex_t", ".tikz", ".pgf", ".bbl", ".eps")
TEX_FILES = frozenset(
    [
        "epsf",
        "epsf.tex",
        "epsf.sty",
        "psfig",
        "psfig.sty",
        "xy",
        "xypic",
        "glyphtounicode",
        "pictex",
        "pictexwd",
        "prepictex",
        "postpictex",
    ]
)
"""Files of a TeX installation that papers load with `\\input`."""

_DERIVATIVES = r"""
    \def\@diff#1#2#3#4{\frac{#1\IfValueT{#2}{^{#2}} #3}{#1 #4\IfValueT{#2}{^{#2}}}}
    \NewDocumentCommand\diff{somm}{\@diff{\mathrm{d}}{#2}{#3}{#4}}
    \NewDocumentCommand\diffp{somm}{\@diff{\partial}{#2}{#3}{#4}}
"""
PRELUDES = {
    "": r"""
        \def\@empty{}\def\texorpdfstring#1#2{#1}\def\AtBeginDocument#1{#1}
        \newcommand\textcolor[3][]{#3}\newcommand\ruby[3][]{#2}\newcommand\replaced[3][]{#2}
        \newcommand\deleted[2][]{}\def\IEEEPARstart#1#2{#1#2}\newcommand\lettrine[3][]{#2#3}
        \def\prescript#1#2#3{{}^{#1}_{#2}#3}\def\tikzstyle#1[#2]{}\def\beginpicture{\begin{picture}}
        \def\endpicture{\end{picture}}\def\eg{e.g.\xspace}\def\ie{i.e.\xspace}
        \def\etal{et al.\xspace}
    """,
    **dict.fromkeys(("diffcoeff", "esdiff"), _DERIVATIVES),
    "physics": r"""
        \NewDocumentCommand\dd{o}{\mathrm{d}\IfValueT{#1}{^{#1}}}
        \NewDocumentCommand\@derive{mmmg}{\IfNoValueTF{#4}{\frac{#1#2}{#1 #3#2}}%
          {\frac{#1#2 #3}{#1 #4#2}}}
        \NewDocumentCommand\dv{so}{\@derive{\mathrm{d}}{\IfValueT{#2}{^{#2}}}}
        \NewDocumentCommand\pdv{so}{\@derive{\partial}{\IfValueT{#2}{^{#2}}}}
        \NewDocumentCommand\abs{sm}{\left|#2\right|}\NewDocumentCommand\norm{sm}{\left\|#2\right\|}
        \NewDocumentCommand\vb{sm}{\mathbf{#2}}\NewDocumentCommand\vu{sm}{\hat{\mathbf{#2}}}
        \def\grad{\nabla}\def\curl{\nabla\times}\def\laplacian{\nabla^2}\def\vdot{\cdot}
    """,
}
"""Macros of packages that no maths renderer knows, in terms of plain LaTeX."""

# A command's arguments, in the letters of `Stream.skip`. These are not text; any others are.
SKIPPED = {
    **each(
        "index tikzsetnextfilename tikzmark pdfstringdefDisableCommands nocite"
        " bibliographystyle bibliography thispagestyle pagestyle pagenumbering"
        " graphicspath hypersetup sisetup lstset tikzset pgfplotsset usetikzlibrary geometry"
        " newgeometry setstretch linespread phantom hphantom vphantom cline hhline noalign"
        " newlength newsavebox usebox stepcounter refstepcounter theoremstyle hyphenation"
        " includeonly selectlanguage markright urlstyle epsfile epsfig psfig special typeout"
        " fontfamily fontseries fontshape fontencoding enlargethispage pagecolor arrayrulecolor"
        " foreignlanguage hypertarget hyperlink glsreset glsunset acused acreset addvspace"
        " affiref headauthor headtitle jauthor eauthor ekeywords jkeywords keywords biotitle"
        " orcid journal pacs thanks date corref fnref tnoteref authorrunning titlerunning"
        " shortauthors shorttitle algsetup newtoggle newbool newboolean setglossarystyle"
        " labsec labfig labtab labch labeq pagelayout rowfont SetRow IEEEmembership verbatiminput"
        " usepgfplotslibrary DeclareGraphicsExtensions setacronymstyle includecomment"
        " excludecomment value arabic roman Roman alph Alph linethickness",
        "sm",
    ),
    **each(
        "label Arrow includegraphics includesvg includepdf epsfbox epsffile"
        " lstinputlisting vspace color"
        " captionsetup addbibresource author affiliation affil address institute email ead"
        " cortext fntext tnotetext todo rowcolor cellcolor columncolor colorbox rotatebox"
        " glsadd setlist fancyhead fancyfoot fancyhf lhead rhead chead lfoot cfoot rfoot"
        " pdfbookmark setminted VerbatimInput tikz SetCell bibitem corr contrib setmainfont"
        " setmathfont setsansfont setmonofont setchapterstyle setchapterpreamble ccsdesc",
        "soom",
    ),
    **each(
        "setlength addtolength addtocounter settowidth settoheight fontsize markboth colorlet"
        " resizebox inputminted rule fcolorbox addtocontents lstdefinestyle lstdefinelanguage"
        " PassOptionsToPackage newfontfamily fancypagestyle floatname SetKwInOut bioauthor sbox"
        " DeclareUnicodeCharacter DeclareCaptionFormat authorinfo",
        "somm",
    ),
    **each(
        "definecolor addcontentsline crefname Crefname specialrule affilabel newfloat received"
        " accepted revised rerevised 受付 採録 再受付 再々受付 DefineVerbatimEnvironment",
        "oggg",
    ),
    **each("scalebox raisebox", "moo"),
    **each(
        "toprule midrule bottomrule addlinespace printbibliography printglossary printglossaries"
        " printnomenclature printunsrtglossary printnoidxglossary printacronyms glsaddall"
        " footnotemark pagebreak nopagebreak nolinebreak allowdisplaybreaks displaybreak hyperref"
        " glsresetall makecell thead shortstack subfloat subfigure subtable hdashline",
        "o",
    ),
    **each("makebox framebox", "poo"),
    **each("href adjustbox", "om"),
    "\\newcounter": "mo",
    "\\parbox": "ooom",
    "\\multirow": "omomo",
    "\\cmidrule": "opm",
    "\\newtheorem": "smomo",
    "\\savebox": "moom",
    "\\titleformat": "smogggg",
    "\\titlespacing": "smggg",
    "\\put": "pm",
    "\\printcontents": "oggg",
    "\\epigraph": "mm",
}
SWITCHES = commands(
    "rm it bf sf tt sc sl em tiny scriptsize footnotesize small normalsize large Large LARGE huge"
    " Huge normalfont selectfont upshape itshape bfseries rmfamily sffamily ttfamily scshape"
    " mdseries boldmath unboldmath noindent indent centering raggedright raggedleft unskip"
    " ignorespaces allowbreak nobreak break leavevmode strut null begingroup endgroup bgroup"
    " egroup newpage clearpage sloppy FloatBarrier dimexpr thetable thefigure thepage displaystyle"
)
"""Commands that print nothing and take no argument."""
AMOUNTS = commands(
    "vskip hskip kern mkern mskip raise lower hbox vbox vtop penalty parindent parskip hsize"
    " baselineskip itemsep parsep topsep partopsep leftskip rightskip hangindent hangafter"
    " tabcolsep arraycolsep labelsep labelwidth leftmargin rightmargin itemindent fboxsep"
    " unitlength epsfxsize epsfysize textwidth textheight topmargin oddsidemargin evensidemargin"
    " abovedisplayskip belowdisplayskip looseness tolerance hfuzz vfuzz hbadness clubpenalty"
    " widowpenalty emergencystretch captionwidth mathindent lineskip normalbaselineskip"
)
"""Commands that a bare length or number follows."""

SKIPPED_ENVIRONMENTS = frozenset(
    [
        "tikzpicture",
        "picture",
        "pspicture",
        "circuitikz",
        "pgfpicture",
        "axis",
        "overpic",
        "forest",
        "tikzcd",
        "xy",
        "avm",
        "thebibliography",
        "references",
        "biography",
        "IEEEbiography",
        "IEEEbiographynophoto",
        "titlepage",
        "keyword",
        "keywords",
        "IEEEkeywords",
        "algorithmic",
        "codebox",
        "lrbox",
        "graphicalabstract",
        "tocentry",
        "epsf",
        "acronym",
    ]
)
ENVIRONMENT_ARGUMENTS = {
    **dict.fromkeys(
        ["minipage", "subfigure", "subtable", "boxedminipage", "varwidth", "itembox"], "ooom"
    ),
    **dict.fromkeys(
        ["multicols", "spacing", "adjustbox", "otherlanguage", "turn", "rotate", "indention"], "om"
    ),
    **dict.fromkeys(["list", "adjustwidth", "CJK"], "omm"),
    **dict.fromkeys(["wrapfigure", "wraptable"], "omom"),
}
RUNNING_ENVIRONMENTS = frozenset(
    [
        "subequations",
        "small",
        "footnotesize",
        "scriptsize",
        "large",
        "em",
        "sloppypar",
        "linenomath",
        "widetext",
        "singlespace",
        "spacing",
        "fleqn",
        "samepage",
        "strip",
        "dgroup",
        "center",
        "minipage",
        "landscape",
        "adjustwidth",
    ]
)
"""Environments that do not end the sentence around them."""
