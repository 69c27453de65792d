import os
import threading

import pytest

from gec_lsp.files.atomic import add_line, write_atomically


@pytest.fixture(autouse=True)
def cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture
def file(tmp_path):
    (tmp_path / "file").write_text("old")
    return tmp_path / "file"


def test_the_mode_and_a_symbolic_link_are_kept(file, tmp_path):
    file.chmod(0o751)
    (tmp_path / "link").symlink_to("file")
    write_atomically(tmp_path / "link", "new\r\n")
    assert (tmp_path / "link").is_symlink()
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (b"new\r\n", 0o751)


def test_a_hard_link_is_kept(file, tmp_path):
    (tmp_path / "twin").hardlink_to(file)
    write_atomically(file, "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["new", "new"]


def test_a_full_disk_leaves_the_file_as_it_was(file, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        write_atomically(file, "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_read_only_file_is_not_replaced(file, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # Root may write anything.
    with pytest.raises(PermissionError):
        write_atomically(file, "new")
    assert file.read_text() == "old"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"", b"new\n"),
        (b"old", b"old\nnew\n"),
        (b"\xef\xbb\xbfold\r\n", b"\xef\xbb\xbfold\r\nnew\r\n"),
        (b"\xef\xbb\xbfnew\r\n", b"\xef\xbb\xbfnew\r\n"),
    ],
)
def test_a_line_is_added_once_in_the_files_own_style(file, before, after):
    file.write_bytes(before)
    add_line(file, "new")
    assert file.read_bytes() == after


def test_writers_at_once_lose_no_line(file):
    def write(name):
        for number in range(10):
            add_line(file, f"{name}{number}")

    writers = [threading.Thread(target=write, args=[name]) for name in "abcd"]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    assert len(set(file.read_text().split())) == 41
