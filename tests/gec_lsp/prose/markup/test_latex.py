import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"As \citet[ch.~2]{k} put it in \S\ref{s}.", ["As § put it in §§."]),
        (r"G\"odel met \v{C}ech and Stra\ss e~``here''.", ["Gödel met Čech and Straße “here”."]),
        ("Half % of it\n% a note\nis 5\\% off.", ["Half is 5% off."]),
        (r"A {\bf bold} \textcolor{red}{red} \href{a%b}{link}.", ["A bold red link."]),
        (r"Use \texttt{ls -l}, \url{a%b} or \lstinline|x}|.", ["Use §, § or §."]),
        (r"Use \path|a b| or \url!c%d! now.", ["Use § or § now."]),
        ("We get \\[ x = 1. \\] Then stop.", ["We get §. Then stop."]),
        ("So\n\\begin{equation*}\nx,\n\\end{equation*}\nwhere $x$ is.", ["So §, where § is."]),
        (r"Ice\footnote{Or snow.} melts.", ["Or snow.", "Ice melts."]),
        (r"\newcommand{\x}[1]{some long text of mine} \def\y#1{z} Hi.", ["Hi."]),
        ("\\title{Top}\\x{No}\n\\begin{document}Yes.\\end{document}\nNo.", ["Top", "Yes."]),
        ("\\begin{minted}{c}\n} % $\n\\end{minted}\nAfter.", ["After."]),
        ("\\iffalse Gone. \\fi Kept.", ["Kept."]),
        (r"\begin{tikzpicture}\node{a b};\end{tikzpicture} Seen.", ["Seen."]),
        (
            r"My \tool{} runs \mine{on all of the old machines}.",
            ["on all of the old machines", "My § runs §."],
        ),
        ("An open $x + y\n\nNext $z$ one.", ["An open §", "Next § one."]),
        ("A \\textbf{bold start\n\nNext one.", ["A bold start", "Next one."]),
        ("See \\cite{ke\n\nNext one.", ["See §", "Next one."]),
        ("\\begin{align}\nx\n\nNext one.", ["Next one."]),
    ],
)
def test_latex(blocks, text, expected):
    assert blocks("latex", text) == expected


def test_fragments(blocks):
    text = (
        "\\section*{Aims}\\label{a}\nFull.\n\\begin{itemize}[nosep]\n\\item[a)] one\n\\item two\n"
        "\\end{itemize}\n\\begin{tabular}{l|r} left & right \\\\[2pt] \\hline \\end{tabular}\nMore."
    )
    expected = ["¬Aims", "Full.", "¬one", "¬two", "¬left", "¬right", "More."]
    assert blocks("latex", text, fragments=True) == expected


@pytest.mark.parametrize(
    ("macro", "role", "expected"),
    [
        (r"\own", "ignore", "We ran."),
        ("own", "word", "We § ran."),
        (r"\own{}{}", "text", "We both ran."),
        (r"\own{}", "ignore", "We both ran."),
    ],
)
def test_a_setting_says_what_a_macro_stands_for(blocks, macro, role, expected):
    assert blocks("latex", r"We \own{key}{both} ran.", macros={macro: role}) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "\\begin{tcblisting}{a}\nNo no % }\n\\end{tcblisting}",
        "\\lstnewenvironment{own}{}{}\\begin{own}\nNo no no.\n\\end{own}",
        "\\DefineVerbatimEnvironment{own}{Verbatim}{}\\begin{own}\nNo no no.\n\\end{own}",
        "\\newenvironment{own}{\\begin{alltt}}{\\end{alltt}}\\begin{own}No no no.\\end{own}",
        "\\newenvironment{own}[1][]{\\begin{align}}{\\end{align}}\\begin{own}No no no.\\end{own}",
        "\\NewDocumentEnvironment{own}{O{}}{\\[}{\\]}\\begin{own}No no no.\\end{own}",
        "\\def\\go{\\begin{eqnarray}}\\def\\stop{\\end{eqnarray}}\\go No no no. \\stop",
        "\\beq No no no. \\eeq",
        "\\begin{empheq}{align} No no no. \\end{empheq}\\begin{bmatrix} no no \\end{bmatrix}",
        "\\begin{own}\nno no no no\n\\end{own}",
        "\\mint[a]{c++}|no no no no no| \\mintinline[a]{sh}{no % no} \\Verb[a]!no no!",
        "\\newmintinline[own]{sh}{} \\own|no no| \\MakeShortVerb{\\|} |no no|",
        "\\newcommand{\\own}[1]{\\texttt{#1}}\\own{no no no no no} {\\ttfamily no no}",
    ],
)
def test_code_and_maths_are_not_read(blocks, text):
    read = blocks("latex", f"{text}\n\nThe end.")
    assert read == ["The end."]


@pytest.mark.parametrize(
    "text",
    [
        "At nite.\n\\begin{example}\\begin{document}x\\end{document}\\end{example}\nAt nite.",
        "At nite \\texttt{\\begin{document}} and \\string\\end{document} at nite.",
        "\\begin{document}At nite \\texttt{\\end{document}} at nite.\\end{document}",
        "\\documentclass{a}\\title{At nite}\\begin{abstract}nite\\end{abstract}\\begin{document}",
        "\\begin{quote}{\\itshape At nite}\\end{quote} \\iffalse x \\else nite \\fi",
        "\\begin{theorem}[At nite]\\end{theorem}\\begin{tcolorbox}[a=b,title=nite]\\end{tcolorbox}",
        "\\begin{itemize}\\item[At nite]\\end{itemize}\\begin{minipage}{1cm}{nite}\\end{minipage}",
        "\\begingroup\\selectlanguage{french} x\\endgroup nite",
        "\\newtheorem{own}{Own}\\begin{own}[x]At nite\\end{own} \\foreignlanguage{english}{nite}",
        "\\newenvironment{own}{\\begin{quote}}{\\end{quote}}\\begin{own}At nite, nite\\end{own}",
        "{\\selectlanguage{french} x} nite \\begin{quote}\\selectlanguage{french}\\end{quote} nite",
        "\\footnote{\\selectlanguage{french} x} nite",
        "\\begin{otherlanguage}{british}nite\\end{otherlanguage}",
    ],
)
def test_no_prose_is_lost(fixed, text):
    assert fixed("latex", text, {"nite": "night"}) == text.replace("nite", "night")


@pytest.mark.parametrize(
    "text", ["\\begin{own}It is dark at nite.\\end{own}", "\\own{it is dark at nite}"]
)
def test_what_may_be_code_is_not_fixed_unasked(findings, text):
    [finding] = findings("latex", text, {"nite": "night"})
    assert finding.manual_fixes and not finding.fixes


def test_an_outer_language_resumes(findings):
    text = "\\selectlanguage{french} nite {\\selectlanguage{english} nite} nite"
    [finding] = findings("latex", text, {"nite": "night"})
    assert finding.span.start == text.index("nite}")
