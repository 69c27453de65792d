import pytest

from gec_lsp.files.reading import decode_document, read_document
from gec_lsp.prose.limits import MAX_DOCUMENT_SIZE, DocumentError


@pytest.mark.parametrize(
    "data", [b"", b"one\ntwo", b"one\r\ntwo\rthree\n", b"\xef\xbb\xbfna\xc3\xafve\r\n"]
)
def test_text_encodes_back_to_the_same_bytes(tmp_path, data):
    (tmp_path / "notes.txt").write_bytes(data)
    assert read_document(tmp_path / "notes.txt").encode() == data


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("one\r\ntwo\rdéjà".encode("latin-1"), r"not UTF-8 \(byte 0xe9 on line 3\)"),
        ("wide".encode("utf-16"), "UTF-16"),
        ("wide".encode("utf-16-le"), "UTF-16"),
        (b"\x89PNG\r\n\x1a\n\0\0", "binary"),
    ],
)
def test_other_encodings_are_refused_by_name_and_cause(data, cause):
    with pytest.raises(DocumentError, match=f"^notes.txt: .*{cause}"):
        decode_document(data, "notes.txt")


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(MAX_DOCUMENT_SIZE + 1)
    with pytest.raises(DocumentError, match=r"huge\.txt: larger than the limit of 20 MB"):
        read_document(tmp_path / "huge.txt")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(DocumentError, match=r"absent\.md: No such file"):
        read_document(tmp_path / "absent.md")
