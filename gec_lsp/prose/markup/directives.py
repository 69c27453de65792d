"""What the directives of docutils and Sphinx hold, in reStructuredText and in MyST alike."""

import re

ADMONITIONS = frozenset(
    "attention caution danger error hint important note tip warning seealso todo".split()  # noqa: SIM905
)
"""Their prose may begin on their own line."""

VERSION_NOTES = frozenset(["versionadded", "versionchanged", "versionremoved", "deprecated"])
"""The same, after a version."""

TITLED = re.compile(
    r"admonition|topic|sidebar|rubric|centered|contents|(?:list-|csv-)?table|dropdown|collapse"
    r"|(?:grid-item-)?card|margin|exercise|prf:\w+"
)
"""Their argument is a title."""

PROSE_BODY = re.compile(
    r"(?:\w+:)?(?:admonition|topic|sidebar|epigraph|highlights|pull-quote|compound|container|only"
    r"|figure|table|list-table|glossary|hlist|rst-class|dropdown|card|grid(?:-item)?(?:-card)?|tabs?"
    r"|tab-set|tab-item|group-tab|(?:auto|static|class|abstract)?(?:function|method|class|module"
    r"|attribute|data|exception|property|decorator|macro|member|type|var|struct|enum)|(?:cmd)?option"
    r"|envvar|confval|describe|object|setting|impl-detail|collapse|toggle|margin|div|exercise"
    r"|solution|ifconfig|figure-md|theorem|lemma|proof|definition|remark|variable|command"
    r"|event|interface|union|enumerator|concept)"
)

CODE_BODY = re.compile(
    r".*(?:code|literal|include|math|test|python|jupyter|console|shell|terminal|prompt|output"
    r"|graph|diag|uml|plot|mermaid|json|yaml|csv|source|listing|eval-).*"
    r"|raw|toctree|index|meta|image|autosummary|productionlist|bibliography|contents|role|highlight"
    r"|replace|unicode|tikz|example|doxygen\w+"
)
"""Unless `PROSE_BODY` matches too. Any other directive is an extension's, and may hold either."""

PROSE_OPTION = re.compile(r":(?:caption|subtitle|synopsis):\s+")
