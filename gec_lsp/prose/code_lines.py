"""Tells lines of code, pasted or commented out, from lines of prose."""

import re

_QUOTED = re.compile(r"""`[^`]*`|"[^"]*"|(?<!\w)'[^']*'(?!\w)""")
_TRAILING_COMMENT = re.compile(r"\s(?:#|//|/\*)\s.*")
_WORDS = re.compile(r"(?<!\S)(?:[A-Za-z][a-z']*,? ){4}[a-z]+\b(?![(\[_]|\.\w)")
_NAME = r"[\w$@*&][\w$.:>\[\]\"-]*+"
_CODE = re.compile(
    "|".join(
        [
            r"[)\]}]+[,;:]?$|[{}]|[\[(]$|</?\w[^<>]*>$",
            r"#\s?(?:include|define|undef|if|ifn?def|else|endif|pragma)\b|#!|#\[",
            r"\$ \w|>>>|[-+]{3} [ab]/|@@ ",
            r"(?:import|use|using|package|require) \S+(?: as \w+)?;?$|from \S+ import ",
            r"import .* from \"|(?:else|try|finally):$|(?:fi|done|esac|end|endif|pass)[;,)]?$",
            rf"(?:[\w<>*&:]+,? +){{0,3}}{_NAME}(?:: \S+)? *(?:[-+*/|&:%]|<<|>>)?=(?!=)",
            rf"(?:(?:return|await|new|yield|raise|throw|defer|go|assert) )?{_NAME}!?\(.*[),(][;,:]?$",
            r"(?:def|class|fn|func|function|pub|local|struct|impl|except|lambda) .*[(:{]",
            r"(?:if|elif|elseif|for|while|with|switch) (?=.*[=<>(\[_.]\S).*(?::| then| do)$",
            r"(?:if|for|while|switch) ?\(.*\)$",
            r"(?:return|print|echo|printf|assert|export|local) \S*[\"$_(\[=]",
            r"\"\" ?[:,]",
        ]
    )
)
_STATEMENT_END = re.compile(r"(?:[{}]|[\])\"];|\+\+;|\s\\|; (?:then|do))$")
_COMMAND = re.compile(r"[a-z./][\w./-]*(?: [\w./-]+){0,2} --?[A-Za-z]| (?:\||&&|\|\||>>?) [a-z/$]")
_SYMBOL = re.compile(r"[^\w\s,.'’\"“”‘:;!?()–—\ufffc-]")


def is_code(line: str) -> bool:
    """Errs towards code, since a line that goes unchecked costs less than a false alarm."""
    line = _TRAILING_COMMENT.sub("", _QUOTED.sub(lambda m: "x" if m[0][0] == "`" else '""', line))
    if _WORDS.search(line):
        return line.endswith(("{", ");")) and "=" in line
    if _CODE.match(line) or _COMMAND.match(line):
        return not line.endswith(".") or line.endswith("...")
    if line.endswith(";") and (len(line.split()) <= 4 or _SYMBOL.search(line) or "_" in line):
        return not line[0].isupper() or len(line.split()) == 2
    return bool(_STATEMENT_END.search(line)) and "{@" not in line
