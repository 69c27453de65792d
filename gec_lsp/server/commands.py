"""The commands behind code actions. Each writes one file, and the server notices the change.

Every argument is a string, and the first is the document's URI, which gives the project.
"""

from collections.abc import Callable

from gec_lsp.project import config_file
from gec_lsp.project.dictionary import PROJECT_DICTIONARY, add_word, user_dictionary
from gec_lsp.project.dismissals import dismiss
from gec_lsp.project.project import USER_CONFIG, USER_DISMISSALS, Project, user_file

FIX_DOCUMENT = "gec-lsp.fixDocument"
"""This one edits the document instead; see `fix_all`."""
ADD_WORD = "gec-lsp.addToDictionary"
DISMISS = "gec-lsp.dismiss"
DISABLE_CATEGORY = "gec-lsp.disableCategory"


def _add_word(project: Project, word: str, scope: str) -> None:
    if scope not in ("project", "user"):
        raise ValueError("the dictionary must be project or user")
    add_word(
        project.own_file(PROJECT_DICTIONARY) if scope == "project" else user_dictionary(), word
    )


def _dismiss(project: Project, fingerprint: str, note: str) -> None:
    # A project with one of these files probably runs `check` in CI, which must know of it too.
    shared = project.config or project.baseline
    dismiss(project.dismissals_file() if shared else user_file(USER_DISMISSALS), fingerprint, note)


def _disable_category(project: Project, category: str) -> None:
    if category not in project.settings.category_names:
        raise ValueError(f"{category!r} is not a category")
    if project.overrides.categories.get(category):
        raise ValueError(f"the editor's settings turn {category} on; turn it off there")
    own = project.config.name if project.config else config_file.OWN
    path = project.own_file(own) if project.root else user_file(USER_CONFIG)
    config_file.disable_category(path, category)


COMMANDS: dict[str, Callable[..., None]] = {
    ADD_WORD: _add_word,
    DISMISS: _dismiss,
    DISABLE_CATEGORY: _disable_category,
}
"""Each takes a project and the other arguments, and raises OSError, DocumentError or ValueError."""
