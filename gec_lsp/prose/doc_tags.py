"""Lines of a comment that are addressed to a tool: pragmas and documentation tags."""

import re

from gec_lsp.prose.inline import any_of

_PRAGMA = any_of(
    r"!|-\*-|(?i:copyright\b|\(c\) |©|spdx-)|Code generated .* DO NOT EDIT",
    r"(?i:noqa|nosec|nolint\w*|nosonar|fall ?thr(?:ough|u)\W*$)",
    r"(?:type|pragma|pylint|pyright|mypy|ruff|flake8|isort|fmt|yapf|cython|distutils)\s*:",
    r"(?:coding|vim?|ex|doctest|luacheck|stylua|selene|IWYU pragma|language)\s*[:=]",
    r"(?:go|lint|cgo|swagger|revive|tslint):\S|\+(?:build|\w+:)|#cgo |(?:export|line|sys\w*) \S+$",
    r"(?:eslint|prettier|biome|deno|stylelint|oxlint|cppcheck)-\w|webpack[A-Z]",
    r"(?:eslint|globals?|jshint|jslint) \S+(?:[:,].*)?$|(?:istanbul|[cv]8) ignore",
    r"@(?:ts-|flow\b|jsx|__PURE__|vite-)|[#@] source\w+=|<reference ",
    r"shellcheck \w+=|noinspection |clang-format o|LCOV_|\$NON-NLS|CHECKSTYLE|(?:SBATCH|PBS) -",
    r"#?(?:end)?region\b(?: [A-Z].*)?$",
)
_TYPE = r"(?:\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}\s*)"
_NAME = r"(?:\[[^\]]*\]|\S+)"
# LuaCATS writes a type after the name, where Javadoc has the first word of the description.
_LUA_ATOM = r"(?:fun\([^()]*\)(?::\s*\S+)?|[\w.]+<[^<>]*>|\{[^{}]*\}|\S+)"
_LUA_TYPE = (
    r"(?=(?:string|number|integer|boolean|table|function|nil|any|fun)\b"
    r"|[{(\"']|\w+[.|?\[<]\S|\w+\?|\w+$)"
    rf"{_LUA_ATOM}(?:\s*\|\s*{_LUA_ATOM})*"
)
_DESCRIBED = re.compile(
    rf"[@\\](?:(?:t?param|arg|argument|prop|property|field|typeParam|template|retval)"
    r"(?:\[[\w, ]+\])?\s+"
    rf"(?:{_TYPE}{_NAME}|{_NAME}(?:\s+{_LUA_TYPE})?)"
    rf"|(?:throws?|exception|raises?)\s+(?:{_TYPE}|\S+)"
    rf"|(?:returns?|yields?)\b:?\s*(?:{_TYPE}|{_LUA_TYPE})?"
    r"|(?:brief|short|details|desc|description|summary|remarks?|note|warning|attention|deprecated"
    r"|todo|pre|post|fileoverview|overview|classdesc|apiNote|impl(?:Note|Spec))\b"
    r"|\w+:(?=\s))"
    r"\s*(?:[-:#]\s+)?"
)


def is_pragma(line: str) -> bool:
    return bool(_PRAGMA.match(line))


def start_of_description(line: str) -> int | None:
    """Where prose begins on a line that opens with a tag; None if the tag takes no prose."""
    match = _DESCRIBED.match(line)
    return match.end() if match else None
