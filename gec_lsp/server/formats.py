"""The format in which an open document is read, or the reason why it is not read."""

from gec_lsp.project.project import Project
from gec_lsp.prose import format_for
from gec_lsp.server.documents import Document


class NotChecked(Exception):
    """The message is for the user, and goes after the word “because”."""


def format_of(document: Document, project: Project) -> str:
    """Raises NotChecked. A cell has its own language, but is left out when its notebook is."""
    path = document.path
    if document.notebook:
        format, around = format_for(document.language_id, None), project.format_of(path, None)
    else:
        format = around = project.format_of(path, document.language_id)
    if format is None:
        raise NotChecked("gec-lsp does not read this type of file")
    for name in filter(None, (format, around)):
        if project.skips(None, name):
            raise NotChecked(f"the setting “formats” turns {name} off")
    if path and project.is_own_file(path):
        raise NotChecked("it is one of gec-lsp's own files")
    if project.skips(path, format):
        raise NotChecked("the setting “exclude” or “include” leaves it out")
    return format
