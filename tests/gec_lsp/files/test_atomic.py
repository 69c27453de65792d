import os
import struct
import threading

import pytest

from gec_lsp.files.atomic import add_line, write_atomically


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


# The kernel's form of "user::rw-, user:1234:r--, group::r--, mask::r--, other::---".
ACL = struct.pack("<I" + "HHi" * 5, 2, 1, 6, -1, 2, 4, 1234, 4, 4, -1, 16, 4, -1, 32, 0, -1)


def set_attribute(path, name, value):
    try:
        os.setxattr(path, name, value)
    except (OSError, AttributeError) as error:
        pytest.skip(f"the file system does not keep {name}: {error}")


@pytest.mark.parametrize("attribute", [("user.origin", b"mine"), ("system.posix_acl_access", ACL)])
def test_extended_attributes_and_access_control_lists_are_kept(file, attribute):
    set_attribute(file, *attribute)
    write_atomically(file, "new")
    assert (file.read_text(), os.getxattr(file, attribute[0])) == ("new", attribute[1])


def test_the_folders_default_access_control_list_is_not_taken_on(file, tmp_path):
    set_attribute(tmp_path, "system.posix_acl_default", ACL)
    write_atomically(file, "new")
    assert "system.posix_acl_access" not in os.listxattr(file)


def test_a_file_whose_owner_cannot_be_copied_is_written_in_place(file, tmp_path, monkeypatch):
    def refuse(*arguments):
        raise PermissionError

    monkeypatch.setattr(os, "chown", refuse)
    before = file.stat().st_ino
    write_atomically(file, "new")
    assert [(p.read_text(), p.stat().st_ino) for p in tmp_path.iterdir()] == [("new", before)]
