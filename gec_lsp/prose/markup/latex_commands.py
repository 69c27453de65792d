"""What LaTeX's commands and environments, and those of the common packages, mean for prose."""

import re
from collections.abc import Mapping
from enum import Enum, StrEnum, auto
from functools import lru_cache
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


class Contents(Enum):
    """What an environment, or a macro's last argument, holds."""

    PROSE = auto()
    MATHS = auto()
    VERBATIM = auto()
    """Code, in which backslashes, braces and percent signs have no meaning."""
    OPAQUE = auto()
    """LaTeX that is not prose, such as a picture."""
    UNKNOWN = auto()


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
    r"(?:re|lst)?new(?:command|environment|theorem|length|counter|acronym|glossaryentry|if)"
    r"|new(?:tcb|tcolor|mint|md)\w*|providecommand|(?:Declare|New|Renew|Define)[A-Z]\w+|[egx]?def|let"
)
OPAQUE_COMMAND = re.compile(
    r"(?i:\w*(?:cite|ref)\w*|gls\w*|ac[slfp]*|tikz\w*|pgf\w*)|texttt|foreignlanguage|ensuremath"
    r"|(?i:\w*(?:code|cmd|verb|shell|math)\w*)|ce|py|directlua|SI|si"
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

TABLES = re.compile(r"\w*(?i:tabular)\w*|longtable|tabu|(?:long|tall)?tblr|tabbing")
LISTS = re.compile(r"\w*(?:itemize|enumerate|description|list)|compact\w+|inparaenum|tasks")
TITLED = re.compile(r"frame|(?:alert|example)?block")
_PLAIN = (
    r"abstract|quote|quotation|verse|center|flush(?:left|right)|figure|table|proof|sloppypar|small"
    r"|footnotesize|titlepage|theorem|lemma|corollary|proposition|definition|remark|example|note"
)
_ENVIRONMENTS = {
    Contents.VERBATIM: (
        r"(?i)(?!pseudocode|listing$).*(?:verbatim|listing|lst|minted|code|console|terminal|transcript).*"
        r"|.*(?:shell|session|snippet)|alltt|comment|filecontents|S(?:in|out)put|verb(?:box)?"
        r"|python|pyblock|bash|sage\w+|asy|gnuplot|dot2tex|plantuml|mermaid|lilypond|output"
    ),
    Contents.MATHS: (
        r"(?i).*(?:equation|eqnarray|math|matrix)s?|\w{0,3}cases|"
        r"(?:fl|x|xx)?align(?:at|ed)?|gather(?:ed)?"
        r"|multlined?|empheq|split|array|d(?:group|series|array)|eqn?s?|tikzcd|CD|xy"
        r"|(?:mini|maxi|argmini|argmaxi)[e!]?|prooftree|mathpar|reactions?"
    ),
    Contents.OPAQUE: (
        r"\w*picture|circuitikz|quantikz|forest|\w*axis|algorithmic|algorithm2e|pseudocode|grammar"
        r"|bytefield|thebibliography|CCSXML|document"
    ),
    Contents.PROSE: (
        rf"{_PLAIN}|{TABLES.pattern}|{LISTS.pattern}|{TITLED.pattern}|otherlanguage|english"
        r"|thm|lem|cor|prop|defn?|rem|claim|conjecture|assumption|observation|fact|axiom|hypothesis"
        r"|exercise|problem|questions?|solution|answer|parts|notation|case|property|restatable"
        r"|\w*(?:figure|table|quote|abstract|notes|space|spacing)|minipage|multicols|columns?"
        r"|(?:md)?framed|shaded|tcolorbox|adjustbox|adjustwidth|landscape|samepage|algorithm"
        r"|listing"
        r"|(?:only|visible|uncover|alert)env|overprint|overlayarea|letter|appendi(?:x|ces)"
        r"|acks|acknowledge?ments?|(?:front|main|back)matter|\w*keywords?|IEEE(?:proof|biography)"
        r"|highlights|dedication|epigraph|summary|warning|tip|important|caution|refsection|CJK"
        r"|em|it|bf|itshape|bfseries|tiny|scriptsize|normalsize|[lL]arge|[rR]agged\w+|subequations"
    ),
}
_ARGUMENTS = (
    (0, rf"(?:{_PLAIN}|itemize|enumerate|description|tabbing)\*?"),
    (1, r"tabular|longtable|minipage|multicols\*?|column|sub(?:figure|table)|otherlanguage\*?"),
    (2, r"tabular[*xy]"),
    (3, rf"(?:{TABLES.pattern})\*?"),
)


@lru_cache(maxsize=1000)
def contents_of(environment: str) -> Contents:
    """What the environments of LaTeX and of common packages hold, and those named like them."""
    kinds = (kind for kind, names in _ENVIRONMENTS.items() if re.fullmatch(names, environment))
    return next(kinds, Contents.UNKNOWN) if len(environment) < 50 else Contents.UNKNOWN


def environment_arguments(name: str) -> int | None:
    """How many groups after \\begin are not yet the body. None takes all that follow."""
    return next((count for count, names in _ARGUMENTS if re.fullmatch(names, name)), None)


ENGLISH = re.compile(r"(?i)\w*english|american|british|canadian|australian|newzealand")

_SETTING = re.compile(r"\\?([A-Za-z@]+)\*?((?:\{\}|\[\])*)")


def with_user_macros(macros: Mapping[str, str]) -> dict[str, Command]:
    """`\\name{}{}` fixes the number of arguments. A bare name takes all that follow it."""
    commands = dict(COMMANDS)
    for macro, role in macros.items():
        if (match := _SETTING.fullmatch(macro)) and role in tuple(Role):
            commands[match[1]] = Command(Role(role), match[2].count("{}") or None)
    return commands
