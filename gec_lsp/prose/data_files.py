"""Tells by its name that a file holds data or code, though it may be called plain text."""

import re
from functools import cache

_PURPOSE = r"(?:dev|develop(?:ment)?|tests?|testing|docs?|build|ci|lint|prod|base|extras?|optional)"
SETTINGS_AS_TEXT = re.compile(
    rf"(?:robots|cmakecache|(?:{_PURPOSE}[-_.])?(?:requirements|constraints)(?:[-_.]{_PURPOSE})?)\.txt"
)
"""These hold settings, whatever their extension says. `plain.py` knows other lists of packages."""

_PROSE = re.compile(
    r".*\.(?:eml|wiki)|(?:neo)?mutt-.*"
    r"|(?:readme|licen[cs]e|copying|install|news|changes|changelog|notice|todo)\..*"
)
_SETTINGS = re.compile(
    r"\..*|codeowners|build|config|hosts|workspace"
    r"|(?:brew|caddy|container|docker|doxy|just|make|pip|pod|proc|snake)file(?:\..*)?"
)
_DATA_EXTENSIONS = re.compile(
    r"[cpt]sv|tab|data?|arff|conllu?|m2|fast[aq]|ics|vcf|ldif|srt|vtt|ass|sub|strings|ftl|arb|resx"
    r"|conf(?:ig)?|cnf|env|rc|list|lst|rules|prefs|plist|lock|sum|mod|map|manifest|dic|aff|svg"
    r"|pem|crt|key|pub|asc|sig|md5|sha\d*|in|am|ac|m4|j2|jinja2?|te?mpl|template|out|snap|golden"
)
"""Those that Pygments has no lexer for."""


def holds_data(name: str) -> bool:
    """`name` is in lower case. Every extension counts, as in `config.yaml.example`."""
    if _PROSE.fullmatch(name):
        return False
    if SETTINGS_AS_TEXT.fullmatch(name) or _SETTINGS.fullmatch(name):
        return True
    return any(
        _DATA_EXTENSIONS.fullmatch(extension) or f"*.{extension}" in _patterns_of_code()
        for extension in name.split(".")[1:]
    )


@cache
def _patterns_of_code() -> frozenset[str]:
    from pygments.lexers import get_all_lexers  # Slow to import, and few names need it.

    lexers = get_all_lexers(plugins=False)
    return frozenset(each.lower() for _, _, patterns, _ in lexers for each in patterns) - {"*.txt"}
