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
    r"%%|///|[Uu]sage: |#?(?:end)?region\b(?: [A-Z].*)?$",
)
_TYPE = r"(?:\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}\s*)"
_NAME = r"(?:\[[^\]]*\]|\S+)"
_LUA_ATOM = r"(?:fun\([^()]*\)(?::\s*\S+)?|[\w.]+<[^<>]*>|\{[^{}]*\}|\([^()]*\)|[^\s|]+)[\[\]?]*"
_LUA_TYPE = rf"{_LUA_ATOM}(?:\s*\|\s*{_LUA_ATOM})*"
_SEPARATOR = r"\s*(?:[-:#]\s+)?"

TAGS = re.compile(
    r"[@\\](?:(?:t?param|arg|argument|prop|property|field|typeParam|template|retval)"
    rf"(?:\[[\w, ]+\])?\s+{_TYPE}?{_NAME}"
    rf"|(?:throws?|exception|raises?)\s+(?:{_TYPE}|\S+)"
    rf"|(?:returns?|yields?)\b:?\s*{_TYPE}?"
    r"|(?:brief|short|details|desc|description|summary|remarks?|note|warning|attention|deprecated"
    r"|todo|pre|post|fileoverview|overview|classdesc|apiNote|impl(?:Note|Spec))\b"
    rf"|\w+:(?=\s)){_SEPARATOR}"
)
"""Matches a tag of Javadoc, JSDoc or Doxygen that takes a description, up to where that begins."""

LUA_TAGS = re.compile(
    rf"@(?:(?:param|field(?: private| protected| package)?) \S+\s+{_LUA_TYPE}"
    rf"|return {_LUA_TYPE}(?: \w+(?=\s+[#A-Z]|$))?|brief|deprecated|note){_SEPARATOR}"
)
"""The same for LuaCATS, which writes a type where the others begin the description."""


def is_pragma(line: str) -> bool:
    return bool(_PRAGMA.match(line))
