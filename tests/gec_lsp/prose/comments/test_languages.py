import pytest

from gec_lsp.prose import DocumentError
from gec_lsp.prose.comments import lexing
from gec_lsp.prose.comments.languages import LANGUAGES
from gec_lsp.prose.formats import extract


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("shellscript", "cat <<END\nEND of it\n# No no.\nEND\n# Yes it is."),
        ("shellscript", "cat <<-'A B' | x\n\t# No no.\n\tA B\n# Yes it is."),
        ("shellscript", "cat <<A <<B\n# No no.\nA\n# No no.\nB\n# Yes it is."),
        ("shellscript", 'x=$(cat <<"A"\nit\'s\n# No no.\nA\n)\n# Yes it is.'),
        ("shellscript", "a <<< b\n(( c << d ))\necho $((1 << e)) $f#no no\n# Yes it is."),
        ("shellscript", "# Yes it is.\ncat <<END\n# No no."),
        ("cpp", '#define A R"x(\n// No no.\n)"\n)x"\n// Yes it is.'),
        ("cpp", 'auto a = u8R"(\n// No no.\n)";\n// Yes it is.'),
        ("c", '#define A "b // No no." // Yes it is.\n#include <c//d.h>\n'),
        ("go", '/*\nstatic int no no\n*/\nimport "C"\n\n// Yes it is.'),
        (
            "go",
            "func Example() {\n\t// Yes it is.\n\t// Unordered output:\n\t//\n\t// No no.\n}",
        ),
        ("go", "func Example() {\n\t/* Output:\n\tNo no.\n\n\tNo no. */\n}\n// Yes it is."),
        ("python", 'def p_a(p):\n    "a : no no"\ndef t_b(t):\n    r"no no"\n# Yes it is.'),
        ("python", 'def a():\n    """Yes it is.\n\n    b : no no\n      | no no\n    """'),
        ("python", 'def a():\n    """b ::= no no"""\nclass B: "Yes it is."'),
        ("python", 'run(\n    """No no."""\n)\n"""No no.""".strip()\n# Yes it is.'),
        ("python", 'a = \\\n  """No no."""\nb = f"{c["# No no."]}"  # Yes it is.'),
        ("python", "# /// script\n# no no\n# ///\n\n# Yes it is."),
        ("python", 'f(\ndef g():\n    """Yes it is."""\n    """No no.\n'),
        ("javascript", "a = <p b='// No no.'>it's <i>/* No no. */</i></p>;\n// Yes it is."),
        ("javascript", "a = b < c; d = `${{ e }} // No no.`; // Yes it is."),
        ("typescriptreact", "let a: <T>(b: T) => T = <T,>(c) => c; // Yes it is."),
        ("rust", '/* Yes it is. */ #[doc = "// No no."] fn a() {}'),
        ("csharp", 'var a = @"b\\"; // Yes it is.\nvar c = """\n// No no.\n""";'),
        ("java", 'var a = """\n// No no.\n"""; // Yes it is.'),
        ("kotlin", 'val a = """\n// No no.\n""" // Yes it is.'),
        ("swift", 'let a = """\n// No no.\n"""\nlet b = #"c " // No no."# // Yes it is.'),
        ("scala", 'val a = """\n// No no.\n""" // Yes it is.'),
        ("dart", "var a = '''\n// No no.\n'''; // Yes it is."),
        ("php", "<p>// No no.</p><?php #[A(no, no)]\n$a = <<<B\n// No no.\nB;\n# Yes it is."),
        ("ruby", 'a = <<~B\n  # No no.\nB\nc = "#{d} no no" # Yes it is.\n__END__\n# No no.'),
        ("perl", "print <<'A';\n# No no.\nA\n$b = $#c; # Yes it is.\n__DATA__\n# No no.\n"),
        ("powershell", '$a = @"\n# No no.\n"@\n<#\n.SYNOPSIS\nYes it is.\n.EXAMPLE\nNo no.\n#>'),
        ("yaml", "a: |\n  # No no.\nb: c#no no # Yes it is."),
        ("toml", 'a = """\n# No no.\n""" # Yes it is.'),
        ("cmake", 'a("\n# No no.\n" [[\n# No no.\n]])\n# Yes it is.'),
        ("makefile", "a:\n\techo '# No no.'\n# Yes it is."),
        ("dockerfile", "# syntax=a/b c\nRUN echo '# No no.'\n# Yes it is."),
        ("dockerfile", "COPY <<END /a\n# No no.\nEND\n# Yes it is."),
        ("terraform", "a = <<END\n# No no.\nEND\n# Yes it is."),
        ("nix", "{ a = ''\n# No no.\n''; } # Yes it is."),
        ("graphql", '"""\n# No no.\n"""\ntype A # Yes it is.'),
        ("sql", "SELECT $$\n-- No no.\n$$, '-- No no.'; -- Yes it is."),
        ("haskell", "{-# LANGUAGE No no #-}\na = b --> no no\n-- | Yes it\n-- is."),
        ("elixir", '@doc """\nYes it is.\n\n    iex> no no\n"""\na = """\nNo no.\n"""'),
        ("julia", '"""\n    no(no)\n\nYes it is.\n"""\na() = """\nNo no.\n"""'),
        ("r", "#' @param a Yes it is.\n#' @examples\n#' no no\n"),
        ("scss", "a { b: url(//no/no); c { // Yes it is.\n} }"),
        ("xml", "<a><![CDATA[<!-- No no. -->]]></a><!-- Yes it is. -->"),
        ("vue", "<p>// No no.</p>\n<script>\n// Yes it is.\n</script>"),
        ("ini", "[a]\nb = c#no no\nd = e # No no.\n  ; Yes it is."),
        ("perl", "s#no no#no no#; $a = qq#no no#; $s# Yes it is."),
        ("powershell", "echo a#no no\n$b = 1 # Yes it is."),
        ("r", 'a <- r"-(" # No no.)")-" # Yes it is.'),
        ("sql", "SELECT E'\\' -- No no.'; -- Yes it is."),
        ("vim", 'let a =<< trim END\n  " No no.\n  END\n" Yes it is.'),
        ("shellscript", "cat <<A # Yes it is.\n# No no.\nA"),
        ("typescript", "a = b! / 2; // Yes it is."),
        ("python", 'def p_value():\n    """Yes it is."""\ndef a():\n    """b : no no"""'),
        ("kotlin", 'val a = "${b("// No no.")}" // Yes it is.'),
        ("groovy", 'def a = "${b("// No no.")}" // Yes it is.'),
        ("scala", "/** Yes it is.\n  * {{{\n  * no no\n  * }}}\n  */"),
        ("haskell", "-- > no no\n-- @\n-- no no\n-- @\n-- Yes it is."),
        ("sql", "SELECT /*+ no no */ `-- no no` -- Yes it is."),
        ("makefile", "define A\n# No no.\nendef\n# Yes it is."),
        ("dockerfile", "RUN a#no no \\\n  # Yes it is.\n  && b"),
        ("ocaml", "let a = {|(* No no. *)|} (* Yes it is. *)"),
        ("c", "/* Yes it is. */\n#if 0\nno no */\n#endif"),
        ("objective-c", "function a = b(c)\n% Yes it is.\n"),
        ("objective-c", '#import <A.h>\nid a = @"// No no."; // Yes it is.'),
    ],
)
def test_only_comments_are_read(blocks, format, text):
    assert blocks(format, text) == ["Yes it is."]


@pytest.mark.parametrize(
    ("format", "text", "expected"),
    [
        (
            "csharp",
            '/// <summary>\n/// Gets a <see cref="B"/> or <c>no no</c>.\n/// </summary>\n'
            '/// <param name="n">How many.</param>\n/// <code>\n/// no no\n/// </code>',
            ["Gets a § or §.", "How many."],
        ),
        (
            "php",
            "<?php /**\n * @param array<int, B> $n How many.\n * @return bool If so.\n */",
            ["How many.", "If so."],
        ),
        ("c", "/** Use <pre>no no</pre> or @code no no @endcode now. */", ["Use § or § now."]),
        ("ruby", "# @param n [Integer] How many.\n# @return [B] If so.", ["How many.", "If so."]),
        ("swift", "/// - Parameter n: How many.\n/// - Returns: If so.", ["How many.", "If so."]),
        ("rust", "/* One /* and */ two. */ /* The next. */", ["One /* and */ two.", "The next."]),
    ],
)
def test_documentation_styles(blocks, format, text, expected):
    assert blocks(format, text) == expected


def test_many_languages_are_known():
    assert len(LANGUAGES) >= 60


@pytest.mark.parametrize("text", ["/* a " * 4000, "([" * 5000, "# a = b(c)\n" * 12_000])
def test_odd_python_is_still_read(blocks, text):
    assert blocks("python", f"{text}\n# The end.") == ["The end."]


def test_a_lexer_that_runs_too_long_costs_only_its_file(blocks, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(lexing, "lexing_seconds", lambda _: 0.02)
        with pytest.raises(DocumentError, match="CPU seconds"):
            extract("a = b + c;\n" * 200_000, "java")
    assert blocks("java", "// Still here.") == ["Still here."]


def test_the_lexer_imports_nothing_from_the_working_folder(tmp_path, monkeypatch):
    (tmp_path / "json.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    assert lexing._LexerProcess().lex("// A b.", "c").comments == [(0, 7)]
