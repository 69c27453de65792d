"""What a LaTeX file's own definitions say about its environments and macros."""

import re
from dataclasses import dataclass, field

from gec_lsp.prose.markup.latex_commands import Contents, contents_of
from gec_lsp.prose.markup.latex_structure import ENVIRONMENT, pair_braces

_OPTIONS = r"(?:\s*+\[[^\[\]]*+\])*+\s*+"
_DEFINITION = re.compile(
    r"%.*|\\(?:"
    r"(?:lstnewenvironment|(?:Define|Custom)VerbatimEnvironment|(?:re)?newtcblisting"
    rf"|(?:New|Declare)TCBListing|excludecomment){_OPTIONS}\{{(?P<verbatim>\w++)\*?\}}"
    r"|newminted\s*+\[(?P<minted>\w++)\]"
    r"|(?:newtheorem\*?|spnewtheorem|declaretheorem|newtcolorbox|newtcbtheorem|newmdenv|newlist"
    rf"|newmdtheoremenv|newfloat|NewTColorBox){_OPTIONS}\{{(?P<prose>\w++)\*?\}}"
    r"|newmint(?P<inline>inline)?\s*+(?:\[(?P<alias>\w++)\])?\{(?P<language>\w++)\}"
    rf"|(?:lstMakeShortInline|MakeShortVerb\*?|DefineShortVerb){_OPTIONS}\{{?\\?(?P<bar>[^\w\s{{\\])"
    r"|(?:(?:re)?newenvironment\*?|NewEnviron|(?P<specified>\w{1,9}DocumentEnvironment))\s*+"
    rf"\{{(?P<environment>\w++)\*?\}}(?(specified)\s*+\{{(?:[^{{}}]|\{{[^{{}}]*+\}})*+\}}){_OPTIONS}"
    r"|(?:(?:re)?newcommand\*?|providecommand|[egx]?def)\s*+\{?\\(?P<command>[A-Za-z]++)\}?"
    rf"(?:#\d)*+{_OPTIONS}|.)"
)
_OPENS_MATHS = re.compile(r"\\[\[(]|\$|\\(?:equation|align|gather|multline|ensuremath)\b")
_OPENS_CODE = re.compile(r"(?i)\\(?:\w*verb|lst|mint|tt\b|ttfamily|texttt|url|path|comment\b)")
_LONGEST_DEFINITION = 2_000
_USUAL_SHORTHANDS = {
    f"{prefix}{name}": f"\\{edge}{{equation}}"
    for name in ("e", "eq", "eqn", "ea", "eqa", "eqs", "al")
    for prefix, edge in (("b", "begin"), ("e", "end"))
}
"""Many authors define these in a file of their own."""


@dataclass
class Definitions:
    environments: dict[str, Contents] = field(default_factory=dict)
    commands: dict[str, Contents] = field(default_factory=dict)
    shorthands: dict[str, str] = field(default_factory=dict)
    """Macros that only open or close an environment, and what they stand for."""
    short_verbatim: str = ""
    """The characters that quote code, as a bar often does."""

    def contents_of(self, environment: str) -> Contents:
        return self.environments.get(environment) or contents_of(environment)


def read_definitions(text: str) -> Definitions:
    found = Definitions()
    for name, meaning in _USUAL_SHORTHANDS.items():
        if all(re.search(rf"\\{prefix}{name[1:]}\b", text) for prefix in "be"):
            found.shorthands[name] = meaning
    braces = pair_braces(text)
    for match in _DEFINITION.finditer(text):
        if not match.lastgroup:
            continue
        start = match.end() + 1
        body = text[start : min(braces.get(match.end(), 0), start + _LONGEST_DEFINITION)]
        if name := match["verbatim"] or match["minted"]:
            found.environments[name] = Contents.VERBATIM
        elif name := match["prose"]:
            found.environments[name] = Contents.PROSE
        elif name := match["language"]:
            found.commands[match["alias"] or name + (match["inline"] or "")] = Contents.VERBATIM
        elif match["bar"]:
            found.short_verbatim += match["bar"] * (match["bar"] not in found.short_verbatim)
        elif name := match["environment"]:
            found.environments[name] = _opened_by(body, found)
        else:
            _note_command(match["command"], body, found)
    return found


def _note_command(name: str, body: str, found: Definitions) -> None:
    found.shorthands.pop(name, None)
    if "#" in body:
        before = body[: body.rindex("#")]
        is_prose = _opened_by(before, found) is Contents.PROSE
        found.commands[name] = Contents.PROSE if is_prose else Contents.OPAQUE
    elif body.strip() in (r"\[", r"\]"):
        found.shorthands[name] = body.strip()
    else:
        edges = [edge for edge in ENVIRONMENT.finditer(body) if edge[2] != "document"]
        if len({edge[1] for edge in edges}) == 1:
            found.shorthands[name] = "".join(edge[0] for edge in edges)


def _opened_by(code: str, found: Definitions) -> Contents:
    """What the text after `code` is."""
    if _OPENS_CODE.search(code):
        return Contents.VERBATIM
    opened: list[Contents] = []
    for edge in ENVIRONMENT.finditer(code):
        if edge[1] == "begin":
            opened.append(found.contents_of(edge[2].rstrip("*")))
        elif opened:
            opened.pop()
    if _OPENS_MATHS.search(re.sub(r"\$[^$]+\$", "", code)):
        return Contents.MATHS
    return next((kind for kind in opened if kind is not Contents.PROSE), Contents.PROSE)
