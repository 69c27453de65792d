"""Tells lines of code, pasted or commented out, from lines of prose."""

import re

from gec_lsp.prose.inline import any_of

_INLINE_CODE = re.compile(r"`[^`]*`|\{@[^{}]*\}?|^[^{}]*\w\}(?=[.,;]? ?\w|\.$)")
_STRING = re.compile(r""""[^"]*"|(?<!\w)'[^']*'(?!\w)""")
_TRAILING_COMMENT = re.compile(r"\s(?:#|//|/\*)\s.*")
_WORDS = re.compile(r"(?<!\S)(?:[A-Za-z][a-z']*,? ){4}[a-z]+\b(?![(\[_]|\.\w)")
_NAME = r"[\w$@*&][\w$.:>\[\]\"-]*+"
_CODE = any_of(
    r"[)\]}]+[,;:]?$|[{}]|[\[(]$|</?\w[^<>]*>$",
    r"#\s?(?:include|define|undef|if|ifn?def|else|endif|pragma)\b|#!|#\[",
    r"\$ \w|>>>|[-+]{3} [ab]/|@@ ",
    r"(?:import|use|using|package|require) \S+(?: as \w+)?;?$|from \S+ import ",
    r"import .* from \"|(?:else|try|finally):$|(?:fi|done|esac|end|endif|pass)[;,)]?$",
    rf"(?:[\w<>*&:]+,? +){{0,3}}{_NAME}(?:: \S+)? *(?:[-+*/|&:%]|<<|>>)?=(?!=)",
    rf"(?:(?:return|await|new|yield|raise|throw|defer|go|assert) )?{_NAME}!?\(.*(?<=[),(])[;,:]?$",
    r"(?:def|class|fn|func|function|pub|local|struct|impl|except|lambda) .*[(:{]",
    r"(?:if|elif|elseif|for|while|with|switch) (?=.*[=<>(\[_.]\S).*(?::| then| do)$",
    r"(?:if|elif|while) (?:not )?\w+(?: (?:is|is not|in) \w+)?:$|for \w+(?:, \w+)* in \w+:$",
    r"(?:if|for|while|switch) ?\(.*\)$",
    r"(?:return|print|echo|printf|assert|export|local) \S*[\"$_(\[=]",
    r"(?:return|del|raise|yield|goto|namespace|cd|echo) \S+$|[a-z].* (?:&&|\|\|?) [a-z]",
    r"\"\" ?[:,]",
    r"[a-z./][\w./-]*(?: [\w./-]+){0,2} --?[A-Za-z]|\.{1,2}/\w",  # A command line.
)
_STATEMENT_END = re.compile(r"(?:[{}]|[\])\"];|\+\+;|\s\\|; (?:then|do))$")
_SYMBOL = re.compile(r"[^\w\s,.'’\"“”‘:;!?()–—\ufffc-]|_")


def is_code(line: str) -> bool:
    """Errs towards code, since a line that goes unchecked costs less than a false alarm."""
    line = _TRAILING_COMMENT.sub("", _STRING.sub('""', _INLINE_CODE.sub("x", line[:1000])))
    if _WORDS.search(line):
        return line.endswith(("{", ");")) and "=" in line
    if _CODE.match(line):
        return not line.endswith(".") or line.endswith("...")
    if line.endswith(";") and (len(line.split()) <= 4 or _SYMBOL.search(line)):
        return not line[0].isupper() or len(line.split()) == 2
    return bool(_STATEMENT_END.search(line))
