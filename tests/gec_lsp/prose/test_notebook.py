import json

import pytest

from gec_lsp.prose import DocumentError
from gec_lsp.prose.formats import extract

SCRIPT = {"nite": "night", "a owl": "an owl", "we saw": "We saw", "is is": "is"}


def notebook(*cells, language="python", **layout):
    cells = [
        {"source": source, "outputs": [{"source": "nite", "cells": []}], "cell_type": kind}
        for kind, source in cells
    ]
    return json.dumps(
        {"metadata": {"kernelspec": {"language": language}}, "cells": cells}, **layout
    )


def test_markdown_cells_and_comments_are_read(blocks):
    text = notebook(
        ("markdown", ["# A title\n", "One `x`\n", "sentence."]),
        ("code", "%matplotlib inline\n!echo it's\nx = '# no no'  # A remark."),
        ("raw", "No no."),
        ("code", ["%%bash\n", "cat <<A\n# no no\nA\n# In the shell."]),
        ("code", "%%writefile a.txt\n# no no"),
        ("code", "%%time\n# Timed code."),
    )
    expected = ["A title", "One § sentence.", "A remark.", "In the shell.", "Timed code."]
    assert blocks("jupyter", text) == expected


def test_the_kernel_gives_the_language(blocks):
    assert blocks("jupyter", notebook(("code", "// In here."), language="C++17")) == ["In here."]
    assert extract(notebook(("code", "a"), language="Wolfram"), "jupyter").unread


@pytest.mark.parametrize("layout", [{}, {"indent": "\t"}, {"ensure_ascii": False, "indent": 1}])
@pytest.mark.parametrize("split", [str, lambda text: text.splitlines(keepends=True)])
def test_a_fix_changes_only_its_own_characters(fixed, layout, split):
    def written(text):
        return notebook(("markdown", split(text)), **layout).replace("/", "\\/")

    text = 'Café 🌙 "a owl" a/b\r\n\r\nwe saw it is is so at nite.'
    right = 'Café 🌙 "an owl" a/b\r\n\r\nWe saw it is so at night.'
    assert fixed("jupyter", written(text), SCRIPT) == written(right)


def test_a_link_protects_a_heading_in_another_cell(fixed):
    text = notebook(("markdown", '<a href="#Café-nite">Go</a>'), ("markdown", "# Café nite"))
    assert fixed("jupyter", text, SCRIPT) == text


@pytest.mark.parametrize(
    ("text", "cause"),
    [("{", "not valid JSON"), ("[" * 100_000, "not valid JSON"), ('{"worksheets": []}', "cells")],
    ids=["cut short", "too deep", "old"],
)
def test_a_broken_notebook_is_refused(text, cause):
    with pytest.raises(DocumentError, match=cause):
        extract(text, "jupyter")
