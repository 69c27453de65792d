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
    r"(?:frozen_string_literal|encoding|typed|rubocop|swiftlint|ktlint|phpcs|yaml-\w+-server)\s*:",
    r"(?:syntax|escape|check)=|(?:hadolint|yamllint|tflint|checkov|ReSharper|credo)[ :-]|:nodoc:",
    r"(?:synthesis|synopsys|verilator|pragma) \w+_|name: \w+ :|\+(?:goose|migrate)|migrate:",
    # What a test expects of a compiler or a program.
    r"(?:RUN|REQUIRES|XFAIL|UNSUPPORTED|CHECK[\w-]*|EXPECT\w*|expect(?:ed)?[\w-]*):|~[\^|v]* |=> ",
    r"expected-(?:error|warning|note|remark)|\{ ?dg-|want [\"`]|ERROR \"|\$Expect",
    r"%%|///|###autoload|\| [\w.-]+:|[Uu]sage: |#?(?:end)?region\b(?: [A-Z].*)?$",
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
    r"|(?:brief|short|details|desc|description|summary|title|notice|dev|doc|remarks?|note|warning|attention|deprecated"
    r"|todo|pre|post|fileoverview|overview|classdesc|apiNote|impl(?:Note|Spec))\b"
    rf"|\w+:(?=\s)){_SEPARATOR}"
    r"|\.(?i:SYNOPSIS|DESCRIPTION|NOTES|PARAMETER \w+)$"
)
"""Matches a tag of Javadoc, Doxygen or their like that takes a description, up to that."""

_LUA_TAGS = re.compile(
    rf"@(?:(?:param|field(?: private| protected| package)?) \S+\s+{_LUA_TYPE}"
    rf"|return {_LUA_TYPE}(?: \w+(?=\s+[#A-Z]|$))?|brief|deprecated|note){_SEPARATOR}"
)
_PHP_TYPE = r"(?:[^\s<({]|<(?:[^<>]|<[^<>]*+>)*+>|\([^()]*+\)|\{[^{}]*+\})++"
_PHP_TAGS = re.compile(
    rf"@(?:(?:param|var|property[\w-]*)\s+(?:{_PHP_TYPE}\s+)?[&.]*\$\w+"
    rf"|(?:return|throws|var)\s+{_PHP_TYPE}|deprecated|todo){_SEPARATOR}"
)
_YARD_TYPE = r"(?:\s*\[[^\]]*\])"
_YARD_TAGS = re.compile(
    rf"@(?:(?:yield)?param{_YARD_TYPE}?\s+\S+{_YARD_TYPE}?|option\s+\S+{_YARD_TYPE}\s+\S+"
    rf"|(?:(?:yield)?return|raise|yield){_YARD_TYPE}?|note|deprecated|todo){_SEPARATOR}"
)
TAGS_BY_LANGUAGE = {"lua": _LUA_TAGS, "php": _PHP_TAGS, "ruby": _YARD_TAGS}
"""The same for LuaCATS, PHPDoc and YARD, which write their types in other ways."""


def is_pragma(line: str) -> bool:
    return bool(_PRAGMA.match(line))
