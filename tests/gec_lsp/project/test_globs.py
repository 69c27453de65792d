import pytest

from gec_lsp.project.globs import Globs, is_pattern


@pytest.mark.parametrize(
    ("patterns", "covered", "others"),
    [
        ("vendor/", "vendor/a a/vendor/b/c", "vendor vendors/a"),
        ("/a.md", "a.md a.md/b", "b/a.md"),
        ("docs/**/*.md", "docs/a.md docs/a/b/c.md", "a/docs/a.md docs/a.txt"),
        ("docs/** !docs/keep.md", "docs/a docs/a/keep.md", "docs docs/keep.md"),
        ("old/ !keep.md", "old/a.md", "old/keep.md"),
        ("* !*/ !*.md", "a.txt a/b.txt", "a.md a/b.md"),
        ("docs/ !docs/old/", "docs/a", "docs/old/a"),
        ("[!a-c]?.[[:digit:]]", "dé.1", "ax.1 d/.1 dx.x"),
        (r"\#a \!b c\* d[ #e", "#a !b c* d[", "cc #e"),
    ],
)
def test_what_patterns_cover(patterns, covered, others):
    names = f"{covered} {others}".split()
    assert list(filter(Globs(patterns.split()).covers, names)) == covered.split()


@pytest.mark.parametrize(("piece", "name"), [("*a", "a"), ("**/a/", "a/"), ("**/*a*/", "aa/")])
def test_many_stars_do_not_make_matching_hang(piece, name):
    globs = Globs([piece * 40 + "b"])
    assert not globs.covers(name * 100 + "c")
    assert globs.covers(name * 100 + "b")


@pytest.mark.parametrize("text", ["a\\", "[z-a]", "[[:word:]]"])
def test_what_is_not_a_pattern(text):
    assert not is_pattern(text)
