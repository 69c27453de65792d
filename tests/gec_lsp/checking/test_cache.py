import json
import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields, replace

import pytest

from engine import Dialect, Sensitivity
from gec_lsp.checking import cache
from gec_lsp.checking.cache import ResultCache
from gec_lsp.checking.checker import Review
from gec_lsp.checking.options import CheckOptions, Rule, Severity

TEXT = (
    "# 🙂\n\nThe *kat* simply hid\nmy `passphrase` underground.\n\nLe zorp et la zorg est un frob."
)
OPTIONS = CheckOptions(rules=(Rule("hedge", ("simply",), (), None, Severity.HINT),))
CLEAN = Review([], [], 1)


@pytest.fixture
def results():
    return ResultCache(None, "cpu")


@pytest.fixture
def review(scripted, results):
    checker = scripted({"kat": ("cat", "spelling")})
    sentences, unread = checker.reader.read(TEXT, "markdown", OPTIONS)
    review = checker.review(sentences, OPTIONS)._replace(unread=unread)
    assert len(review.findings) == 2 and review.unread
    results.put(TEXT, "markdown", OPTIONS, review)
    return review


@pytest.fixture
def entries(cache_home):
    return lambda: [path for path in cache_home.rglob("*") if path.is_file()]


def test_a_review_comes_back_whole(review):
    again = ResultCache(None, "cpu").get(TEXT, "markdown", OPTIONS)
    assert again == review
    assert again.findings[1].severity is Severity.HINT
    assert again.findings[0].fixes[0].edits[0].span.of(TEXT) == "kat"


def test_it_holds_none_of_the_documents_words(review, entries):
    stored = json.dumps(json.loads(zlib.decompress(entries()[0].read_bytes())))
    assert [w for w in ("kat", "simply", "passphrase", "underground", "zorp") if w in stored] == []


def test_the_key_covers_the_text_the_format_the_device_and_every_option(review, results):
    changes = {
        "sensitivity": Sensitivity.EAGER,
        "dialect": Dialect.GB,
        "dictionary": frozenset({"kat"}),
        "disabled": frozenset({"spelling"}),
        "latex_macros": (("\\todo", "ignore"),),
        "terms": ("Kat",),
        "rules": (replace(OPTIONS.rules[0], message="No."),),
        "unknown_words": True,
    }
    for name in (field.name for field in fields(OPTIONS) if field.compare):
        changed = replace(OPTIONS, **{name: changes.get(name, "another value")})
        assert results.get(TEXT, "markdown", changed) is None
    assert results.get(f"{TEXT} ", "markdown", OPTIONS) is None
    assert results.get(TEXT, "plaintext", OPTIONS) is None
    assert ResultCache(None, "cuda").get(TEXT, "markdown", OPTIONS) is None


@pytest.mark.parametrize("name", ["model/manifest.json", "model/a.bin", "gec_lsp-9.dist-info"])
def test_the_key_covers_the_model_and_the_version(tmp_path, monkeypatch, name):
    monkeypatch.syspath_prepend(tmp_path)
    (model := tmp_path / "model").mkdir()
    (model / "manifest.json").write_text("{}")
    ResultCache(str(model), "cpu").put(TEXT, "markdown", OPTIONS, CLEAN)
    assert ResultCache(str(model), "cpu").get(TEXT, "markdown", OPTIONS) == CLEAN
    (tmp_path / name).write_text("[]")
    assert ResultCache(str(model), "cpu").get(TEXT, "markdown", OPTIONS) is None


def test_a_damaged_entry_is_never_believed(review, results, entries):
    (path,) = entries()
    data = path.read_bytes()
    flipped = (data[:i] + bytes([data[i] ^ 4]) + data[i + 1 :] for i in range(0, len(data), 7))
    results.put("Other.", "markdown", OPTIONS, CLEAN)
    (other,) = set(entries()) - {path}
    for damaged in b"", data[:-9], zlib.compress(b"{}"), other.read_bytes(), *flipped:
        path.write_bytes(damaged)
        assert results.get(TEXT, "markdown", OPTIONS) in (None, review)


def test_it_stays_within_its_bound_under_parallel_writers(results, entries, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 64 * 2 * 4096)

    def use(number):
        results.put(f"Text {number // 2}.", "markdown", OPTIONS, CLEAN)
        return results.get(f"Text {number // 2}.", "markdown", OPTIONS)

    with ThreadPoolExecutor(4) as pool:
        assert all(found in (None, CLEAN) for found in pool.map(use, range(600)))
    assert 64 < len(entries()) <= 132
