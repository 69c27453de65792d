import bz2
import hashlib
import io
import json
import shutil
import tarfile
import zipfile
from pathlib import Path

import pytest
import tomlkit

import training
from engine import Corrector
from training import gather
from training.all import main as train
from training.collecting import repositories
from training.collecting.sources import PUBLIC_SOURCES, Repository, read_sources
from training.data.corpora import read_corpora

SAMPLE = Path(training.__file__).parent / "sample"
WRONG, RIGHT = "Each worker have a queue.", "Each worker has a queue."
SCOWL = {
    "Copyright": "Copyright © somebody",
    "final/english-words.10": "apple\ncafé\n",
    "final/british-words.20": "colour\n",
    "final/english-words.95": "zyzzyvas\n",
    "r/raw-list.10": "unsorted\n",
}
TATOEBA = "1\teng\tThe soup is hot.\n2\tfra\tLa soupe est chaude.\n"


def archive(files, root="scowl-1"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
        for name, text in files.items():
            member = tarfile.TarInfo(f"{root}/{name}")
            member.size = len(text)
            tar.addfile(member, io.BytesIO(text.encode("latin-1")))
    return buffer.getvalue()


class Gathering:
    """A list of sources, and the folder that is built from it."""

    def __init__(self, folder, server):
        self.out, self.list, self.server = folder / "public", folder / "sources.toml", server
        self.sources = {"repository": [], "download": []}

    def repository(self, repository, commit, **keys):
        name = repository.path.name
        entry = {"name": name, "url": name, "commit": commit, "licence": "MIT"}
        self.sources["repository"].append(entry | keys)

    def download(self, file, content, format, **keys):
        self.server.files[file] = content
        url = f"{self.server.url}/{file}"
        entry = {"name": file.partition(".")[0], "url": url, "format": format, "licence": "CC0"}
        self.sources["download"].append(entry | keys)

    def run(self, *arguments):
        self.list.write_text(tomlkit.dumps(self.sources))
        return gather.main(["--sources", str(self.list), "--out", str(self.out), *arguments])

    def corpora(self):
        return {c.name: c.path.read_text("utf-8").splitlines() for c in read_corpora(self.out)}


@pytest.fixture
def gathering(tmp_path, server):
    return Gathering(tmp_path, server)


def test_downloads_become_corpora(gathering):
    words = archive(SCOWL)
    gathering.download("scowl.tar.gz", words, "scowl", sha256=hashlib.sha256(words).hexdigest())
    gathering.download("everyday.tsv.bz2", bz2.compress(TATOEBA.encode()), "tatoeba")
    slips = "File\tSpan\tWord\tType\tFix\n1\t0-4\taple\tM\tapple\n1\t5-9\ta b\tMWM\tab\n"
    gathering.download("slips.tsv", slips.encode(), "toefl-spell")
    gathering.download("notes.txt", b"\xef\xbb\xbfOne line.\r\n\r\nAnother line.\r\n", "text")
    assert gathering.run() == 0
    assert gathering.corpora() == {
        "scowl": [
            "colour\tbritish-words\t20",
            "apple\tenglish-words\t10",
            "café\tenglish-words\t10",
        ],
        "everyday": ["The soup is hot."],
        "slips": ["aple\tapple"],
        "notes": ["One line.", "Another line."],
    }
    assert (gathering.out / "scowl-copyright.txt").read_text("utf-8") == "Copyright © somebody\n"


# "walk" and "walked" share the node of "talk" and "talked".
TRIE = "TrieXv3\nbase=32\n__DATA__\ntalked$2$4\nw#1;<\nx\\-ray$5~x$2"


def package(gathering, url, format):
    entry = {"name": format, "url": url, "format": format, "licence": "MIT"}
    gathering.sources["download"].append(entry)


def test_an_npm_package_comes_through_npm(gathering, tmp_path, monkeypatch, capsys):
    plain = "# a comment\n\n*Auth*\n!forbidden\nmemoize\nT-Mobile\n"
    files = {"LICENSE": "MIT", "dict/a.txt": plain, "dict/b.trie": TRIE, "dict/README.md": "words"}
    (tmp_path / "terms.tgz").write_bytes(archive(files, "package"))
    package(gathering, "pkg:npm/@some/terms@1.2.3", "cspell")
    copy = f"{shutil.which('cp')} {tmp_path / 'terms.tgz'} ."
    monkeypatch.setenv("PATH", str(tmp_path))
    assert gathering.run() == 2
    assert "npm is not on PATH" in capsys.readouterr().err
    (tmp_path / "npm").write_text(f'#!/bin/sh\n[ "$1 $3" = "pack @some/terms@1.2.3" ] && {copy}')
    (tmp_path / "npm").chmod(0o755)
    assert gathering.run() == 0
    assert gathering.corpora()["cspell"] == [
        *(f"{word}\ttechnical-terms\t70" for word in ("memoize", "T-Mobile")),
        *(f"{word}\ttechnical-terms\t80" for word in ("talk", "talked", "walk", "walked", "x-ray")),
    ]
    assert (gathering.out / "cspell-copyright.txt").read_text() == "MIT\n"


def test_a_python_package_comes_through_pip(gathering, tmp_path, monkeypatch):
    terms = "dictionary.txt is under a Free License."
    with zipfile.ZipFile(tmp_path / "typos-1-py3-none-any.whl", "w") as wheel:
        metadata = f"Metadata-Version: 2.1\nName: typos\nVersion: 1\n\nA program.\n{terms}"
        wheel.writestr("typos-1.dist-info/METADATA", metadata)
        wheel.writestr("typos-1.dist-info/WHEEL", "Wheel-Version: 1.0\n")
        wheel.writestr("typos/data/dictionary.txt", "teh->the\nalot->a lot, allot,\n")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    package(gathering, "pkg:pypi/typos@1", "codespell")
    assert gathering.run() == 0
    assert gathering.corpora() == {"codespell": ["teh\tthe", "alot\ta lot", "alot\tallot"]}
    assert (gathering.out / "codespell-copyright.txt").read_text().endswith(f"\n\n{terms}\n")


def test_a_repository_is_read_at_its_commit_and_within_its_licence(gathering, repository):
    free = "This page is in the public domain."
    others = {"content/b.md": "This page is all mine.", "theme/c.md": f"It is a theme. {free}"}
    repository.commit({"content/a.md": f"{WRONG} {free}", **others})
    pinned = repository.commit({"content/a.md": f"{RIGHT} {free}"})
    repository.commit({"content/a.md": f"This text came later. {free}"})
    gathering.repository(repository, pinned, exclude=["/*", "!/content/"], marker="Public domain")
    assert gathering.run() == 0
    assert gathering.corpora() == {
        "docs-edits": [json.dumps({"source": WRONG, "target": RIGHT, "said_fix": False})],
        "docs-community": [f"{RIGHT} {free}"],
    }
    assert f"at {pinned} | MIT |" in (gathering.out / "SOURCES.md").read_text()
    assert list(gathering.out.rglob("*.git")) == []


def test_a_repository_comes_over_http_and_its_password_stays_out(gathering, repository, server):
    commit = repository.commit({"a.md": RIGHT})
    repository.git("update-server-info")
    store = repository.path / ".git"
    files = [path for path in store.rglob("*") if path.is_file()]
    server.files |= {f"docs/{f.relative_to(store).as_posix()}": f.read_bytes() for f in files}
    gathering.repository(repository, commit, url=server.url.replace("//", "//me:pass@") + "/docs")
    assert gathering.run() == 0
    assert gathering.corpora() == {"docs-community": [RIGHT]}
    assert f" {server.url}/docs at " in (gathering.out / "SOURCES.md").read_text()


def test_roles_keep_repositories_apart(gathering, new_repository):
    for role in "train", "tune", "test":
        repository = new_repository(role)
        repository.commit({"a.md": f"We {role} an model."})
        commit = repository.commit({"a.md": f"We {role} a model."}, "Fix the grammar")
        gathering.repository(repository, commit, role=role, edited=True)
    assert gathering.run() == 0
    corpora = read_corpora(gathering.out)
    assert len(corpora) == 6
    for corpus in corpora:
        [line] = corpus.path.read_text().splitlines()
        assert f"We {corpus.role} a model." in line


BREAKAGES = {
    "404": lambda server: server.files.pop("words.tar.gz"),
    "IncompleteRead": lambda server: server.cut.add("words.tar.gz"),
    "could not be opened": lambda server: server.files.update({"words.tar.gz": b"<html>"}),
    "holds nothing": lambda server: server.files.update({"words.tar.gz": archive({"a": "b"})}),
    "no Copyright": lambda server: server.files.update(
        {"words.tar.gz": archive({"final/english-words.10": "apple"})}
    ),
}


@pytest.mark.parametrize("message", BREAKAGES)
def test_a_failed_download_costs_no_other_and_is_tried_again(gathering, server, capsys, message):
    gathering.download("words.tar.gz", archive(SCOWL), "scowl")
    gathering.download("everyday.tsv", TATOEBA.encode(), "tatoeba")
    BREAKAGES[message](server)
    assert gathering.run() == 1
    assert message in capsys.readouterr().err
    assert list(gathering.corpora()) == ["everyday"]
    server.files["words.tar.gz"], server.cut = archive(SCOWL), set()
    assert gathering.run() == 0
    assert list(gathering.corpora()) == ["words", "everyday"]
    assert server.requests == ["words.tar.gz", "everyday.tsv", "words.tar.gz"]


def test_failed_repositories_and_checksums_cost_no_other(gathering, repository, capsys):
    commit = repository.commit({"a.md": RIGHT})
    gathering.download("changed.txt", b"Some other text.", "text", sha256="0" * 64)
    gathering.repository(repository, commit, name="gone", url="gone")
    gathering.repository(repository, "0123456789ab", name="rewritten")
    gathering.repository(repository, commit)
    assert gathering.run() == 1
    messages = capsys.readouterr().err
    for part in "SHA-256", "has no commit 0123456789ab", "Missing: changed, gone, rewritten.":
        assert part in messages
    assert gathering.corpora() == {"docs-community": [RIGHT]}
    assert gathering.run("--only", "gone") == 2
    assert gathering.corpora() == {"docs-community": [RIGHT]}


def test_an_interrupted_run_goes_on(gathering, new_repository, monkeypatch):
    first, second = new_repository("first"), new_repository("second")
    for repository in first, second:
        page = f"This is the {repository.path.name} page."
        gathering.repository(repository, repository.commit({"a.md": page}))
    mine, calls = repositories.mine, []

    def interrupted_once(*arguments):
        calls.append(arguments)
        if len(calls) == 2:
            raise KeyboardInterrupt
        return mine(*arguments)

    monkeypatch.setattr(repositories, "mine", interrupted_once)
    assert gathering.run() == 130
    shutil.move(first.path, first.path.with_name("moved"))
    assert gathering.run() == 0
    pages = ["This is the first page.", "This is the second page."]
    assert gathering.corpora() == {"docs-community": pages}


def test_the_folder_trains_a_bundle_with_its_credits(
    gathering, new_repository, kenlm_programs, tmp_path
):
    for role, file in ("train", "pairs.jsonl"), ("tune", "tune.jsonl"):
        rows = [json.loads(line) for line in (SAMPLE / file).read_text("utf-8").splitlines()]
        repository = new_repository(role)
        for side in "source", "target":
            commit = repository.commit({"a.md": "\n\n".join(row[side] for row in rows)}, "Typos")
        gathering.repository(repository, commit, role=role, edited=True)
    gathering.download("scowl.tar.gz", archive(SCOWL), "scowl")
    gathering.download("everyday.txt", (SAMPLE / "text.txt").read_bytes(), "text")
    assert gathering.run() == 0
    bundle = tmp_path / "bundle"
    places = "--data", gathering.out, "--out", bundle, "--cache", tmp_path / "cache"
    assert train(["--profile", "tiny", *map(str, places)]) == 0
    corrector = Corrector(bundle)
    assert corrector.correct("She ate a apple.", sensitivity="eager") == "She ate an apple."
    assert corrector.knows("colour")
    assert {"SOURCES.md", "scowl-copyright.txt"} < {path.name for path in bundle.iterdir()}


ENTRY = '[[repository]]\nname = "a"\nurl = "a"\ncommit = "0123456"\nlicence = "MIT"\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "lists no repository"),
        ("[[repository", "end of document"),
        (ENTRY * 2, "2 sources are named a"),
        (ENTRY.replace('licence = "MIT"', ""), "licence is missing"),
        (ENTRY.replace("MIT", ""), "licence of a is empty"),
        (ENTRY.replace('url = "a"', ""), "needs a url"),
        (ENTRY.replace("0123456", "main"), "hexadecimal"),
        (ENTRY + 'role = "dev"', "dev"),
        (ENTRY + 'edited = "false"', "must be of type bool"),
        (ENTRY + 'exclude = "blog/"', "list of strings"),
        (ENTRY + 'branch = "main"', "branch"),
        ('download = [{name = "../a", url = "a", format = "text", licence = "MIT"}]', "letters"),
    ],
)
def test_a_wrong_list_is_explained(tmp_path, capsys, text, message):
    (tmp_path / "list.toml").write_text(text)
    arguments = ["--sources", str(tmp_path / "list.toml"), "--out", str(tmp_path / "out")]
    assert gather.main(arguments) == 2
    assert message in capsys.readouterr().err.partition("list.toml: ")[2]
    assert not (tmp_path / "out").exists()


def test_the_public_list_is_open_and_has_every_role():
    sources = read_sources(PUBLIC_SOURCES)
    assert {s.role for s in sources if isinstance(s, Repository)} == {"train", "tune", "test"}
    for source in sources:
        assert source.url.startswith("https://") or (
            source.url.startswith("pkg:") and source.sha256
        )
        assert "-NC" not in source.licence and "-ND" not in source.licence
