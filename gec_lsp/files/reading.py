"""Reads documents so that encoding the text as UTF-8 gives back the same bytes."""

from pathlib import Path

from gec_lsp.prose.limits import MAX_DOCUMENT_SIZE, DocumentError


def read_document(path: Path | str) -> str:
    """Raises DocumentError, naming the file and the cause, if it cannot be checked."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_DOCUMENT_SIZE + 1)
    except OSError as error:
        raise DocumentError(f"{path}: {error.strerror or error}") from error
    return decode_document(data, str(path))


def decode_document(data: bytes, name: str) -> str:
    """The text, with its byte order mark and its line ends as they are."""
    if len(data) > MAX_DOCUMENT_SIZE:
        raise DocumentError(f"{name}: larger than the limit of {MAX_DOCUMENT_SIZE // 10**6} MB")
    if b"\0" in data:
        raise DocumentError(f"{name}: holds NUL bytes, so it is binary or UTF-16, not UTF-8 text")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError as error:
        line = len(data[: error.start + 1].splitlines())
        cause = f"not UTF-8 (byte 0x{data[error.start]:02x} on line {line}); save it as UTF-8"
        raise DocumentError(f"{name}: {cause}") from error
