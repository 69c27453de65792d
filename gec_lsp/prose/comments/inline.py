"""Inline markup in comments, and the code that people write there without any."""

from gec_lsp.prose.inline import DOUBLE_TICKS, EMPHASIS, ENTITY, URL, any_of
from gec_lsp.prose.markup import rst

_BRACKETS = r"\((?:[^()]|\([^()]*\))*+\)|\[[^\[\]]*\]"
_OPERAND = rf"[-*&$@%\\~]*+[\w.]++(?:(?:::|->|#)\w+|{_BRACKETS})*+"
_OPERATOR = r"(?:[<>!=+*/:-]?==?|[<>]{1,2}|[+*^%]|&&|\|\||[-=]>)"
_JOINT = rf"(?:\s{_OPERATOR}\s|[<>!=]?=|\^|\*\*?)"
_HTML_STYLE = r"(?i:a|b|i|em|strong|p|li|span|cite|dfn|sup|br|ul|ol|h\d)"
_HTML_CODE = r"(?:c|code|pre|tt|kbd|var|samp)"
XML_SECTION = "summary|remarks|returns|value|para|(?:type)?param|exception|item|description|term"
"""The elements of .NET's documentation comments that hold prose."""

INLINE = any_of(
    DOUBLE_TICKS,
    rst.ROLES,
    r"\[`[^`]+`\](?:\([^()]*\)|\[[^\[\]]*\])?",  # [`Name`] in Rust
    r"`[^`']{1,40}'(?!\w)(?![^`]{0,40}`(?!\w))",  # `name' in GNU's style
    r"`[^`]+`_{0,2}",
    URL,
    r"\[(?P<text5>[^\[\]]+)\](?:\((?:[^()\s]|\(\))+\)|\[[^\[\]]+\])",
    rf"<{_HTML_CODE}>(?:[^<]|<(?!/?{_HTML_CODE}>))*+</\w+>",
    r"[@\\](?:code|verbatim)\b(?:[^@\\]|[@\\](?!end|code|verbatim))*+[@\\]end\w+",  # Doxygen
    r"<(?:see|seealso|(?:type)?paramref)\s[^<>]*+>(?:[^<>]*+</see\w*>)?",
    rf"(?P<drop></?{_HTML_STYLE}(?:\s+\w+\s*=[^<>]*| ?/)?>|</(?:{XML_SECTION})>|:(?=:\Z))",
    r"\{(?:[^{}]|\{[^{}]*\})*+\}",  # {@link Name}
    r"\[[^\[\]]*\]",
    r"\\?\|[^\s|]+\|",  # |tag| in Vim's help
    r"\\f\$[^$]*\$|\$[^$\s][^$\n]*(?<!\s)\$(?!\w)",
    r"(?<!\w)(?:\"[^\"]{0,60}\"|'[^'\s][^']{0,40}')(?!\w)",  # A short quotation is a literal.
    r"[@\\](?:[acp]|ref) \w+(?:::\w+)*",  # \p name in Doxygen
    EMPHASIS,
    rf"(?P<entity>{ENTITY})",
    "\ufffc{2,}",
    rf"(?<![-\w.:>#*&$@%\\~]){_OPERAND}(?:{_JOINT}{_OPERAND})+(?<!\.)",
    r"(?<![\w*&])[*&]++\w+",
)
