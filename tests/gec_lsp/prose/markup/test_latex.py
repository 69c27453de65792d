import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"As \citet[ch.~2]{k} put it in \S\ref{s}.", ["As § put it in §§."]),
        (r"G\"odel met \v{C}ech and Stra\ss e~``here''.", ["Gödel met Čech and Straße “here”."]),
        ("Half % of it\n% a note\nis 5\\% off.", ["Half is 5% off."]),
        (r"A {\bf bold} \textcolor{red}{red} \href{a%b}{link}.", ["A bold red link."]),
        (r"Use \texttt{ls -l}, \url{a%b} or \lstinline|x}|.", ["Use §, § or §."]),
        ("We get \\[ x = 1. \\] Then stop.", ["We get §. Then stop."]),
        ("So\n\\begin{equation*}\nx,\n\\end{equation*}\nwhere $x$ is.", ["So §, where § is."]),
        (r"Ice\footnote{Or snow.} melts.", ["Or snow.", "Ice melts."]),
        (r"\newcommand{\x}[1]{some long text of mine} \def\y#1{z} Hi.", ["Hi."]),
        ("\\title{No}\n\\begin{document}Yes.\\end{document}\nNo.", ["Yes."]),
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
