"""What LaTeX's commands and environments, and those of the common packages, mean for prose."""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple


class Role(StrEnum):
    IGNORE = "ignore"
    """Prints nothing in the sentence."""
    WORD = "word"
    """Prints something that stands for a word, as a citation does."""
    TEXT = "text"
    """Its last argument is part of the sentence."""
    ASIDE = "aside"
    """Its last argument is prose of its own, and the sentence goes on after it."""
    TITLE = "title"
    """Its last argument is a block of its own."""
    BREAK = "break"
    """Ends the block."""


class Command(NamedTuple):
    role: Role
    arguments: int | None = None
    """How many in braces. None takes all that follow without a space."""


def _commands(role: Role, arguments: int | None, names: str) -> dict[str, Command]:
    return dict.fromkeys(names.split(), Command(role, arguments))


COMMANDS = {
    **_commands(
        Role.IGNORE,
        0,
        """noindent indent centering raggedright raggedleft relax protect xspace ignorespaces
        unskip em bf it sl sc rm sf bfseries itshape slshape scshape upshape mdseries rmfamily
        sffamily normalfont tiny scriptsize footnotesize small normalsize large Large LARGE huge
        Huge selectfont nobreak allowbreak linebreak nolinebreak pagebreak nopagebreak footnotemark
        pause leavevmode sloppy qed qedhere makeatletter makeatother""",
    ),
    **_commands(
        Role.IGNORE,
        None,
        """label index glossary vspace hspace color phantom nocite setlength addtolength setcounter
        addtocounter fontsize pagestyle thispagestyle hypersetup captionsetup lstset rowcolor
        cellcolor addcontentsline markboth markright""",
    ),
    **_commands(
        Role.TEXT,
        1,
        """emph textbf textit textsl textsc textrm textsf textup textmd textnormal underline uline
        mbox fbox text hl alert structure enquote textquote only uncover visible hyperref
        MakeUppercase centerline makebox framebox""",
    ),
    **_commands(Role.TEXT, 2, "textcolor colorbox href hyperlink hypertarget raisebox scalebox"),
    **_commands(Role.TEXT, 3, "multicolumn multirow resizebox"),
    **_commands(Role.ASIDE, 1, "footnote footnotetext endnote marginpar sidenote thanks todo note"),
    **_commands(
        Role.TITLE,
        1,
        """part chapter section subsection subsubsection paragraph subparagraph title subtitle
        caption subcaption frametitle framesubtitle abstract""",
    ),
    **_commands(Role.TITLE, 2, "captionof parbox"),
    **_commands(
        Role.BREAK,
        0,
        """par item maketitle tableofcontents listoffigures listoftables appendix newpage clearpage
        cleardoublepage smallskip medskip bigskip vfill hfill hline toprule midrule bottomrule
        tabularnewline and printbibliography titlepage""",
    ),
    **_commands(
        Role.BREAK,
        None,
        """documentclass usepackage RequirePackage input include includegraphics bibliography
        bibliographystyle author date institute affiliation address email keywords cline cmidrule
        lstinputlisting inputminted""",
    ),
}

DEFINITION = re.compile(
    r"(?:re)?new(?:command|environment|theorem|length|counter|acronym|glossaryentry|if)"
    r"|providecommand|(?:Declare|NewDocument|RenewDocument)\w+|[egx]?def|let"
)
OPAQUE_COMMAND = re.compile(
    r"(?i:\w*(?:cite|ref)\w*|gls\w*|ac[slfp]*|tikz\w*|pgf\w*)|texttt|code|foreignlanguage|ensuremath"
)
"""These stand for a word, and hold no prose even if their arguments look like it."""

ACCENTS = dict(
    zip(
        "`'^\"~=.uvHckr",
        "\u0300\u0301\u0302\u0308\u0303\u0304\u0307\u0306\u030c\u030b\u0327\u0328\u030a",
        strict=True,
    )
)
CHARACTERS = {
    **dict(
        zip(
            ["ss", "o", "O", "l", "L", "ae", "AE", "oe", "OE", "aa", "AA"],
            "ßøØłŁæÆœŒåÅ",
            strict=True,
        )
    ),
    **dict.fromkeys(["dots", "ldots", "textellipsis"], "…"),
    **dict.fromkeys([" ", "\n", "\t", ",", ";", ":", "quad", "qquad", "space"], " "),
    **dict.fromkeys("-/@!", ""),
    **{character: character for character in "%&$#_{}"},
    "textendash": "–",
    "textemdash": "—",
}
LIGATURES = {"~": " ", "``": "“", "''": "”", "`": "‘", "---": "—", "--": "–"}

VERBATIM = (
    r"[BLS]?[vV]erbatim\w*|lstlisting|minted|alltt|comment|filecontents|\w*code|S(?:in|out)put"
)
MATHS = re.compile(
    r"equation|align(?:at)?|flalign|gather|multline|(?:IEEE)?eqnarray|(?:display|d)?math|tikzcd"
)
OPAQUE_ENVIRONMENT = re.compile(
    r"\w*picture|circuitikz|forest|algorithmic|algorithm2e|thebibliography|otherlanguage|CCSXML"
)
TABLES = re.compile(r"\w*tabular\w*|longtable|tabu|(?:long)?tblr|tabbing")
LISTS = re.compile(r"\w*(?:itemize|enumerate|description|list)|compact\w+")
ENGLISH = re.compile(r"(?i)\w*english|american|british|canadian|australian|newzealand")

_SETTING = re.compile(r"\\?([A-Za-z@]+)\*?((?:\{\}|\[\])*)")


def with_user_macros(macros: Mapping[str, str]) -> dict[str, Command]:
    """`\\name{}{}` fixes the number of arguments. A bare name takes all that follow it."""
    commands = dict(COMMANDS)
    for macro, role in macros.items():
        if (match := _SETTING.fullmatch(macro)) and role in tuple(Role):
            commands[match[1]] = Command(Role(role), match[2].count("{}") or None)
    return commands
