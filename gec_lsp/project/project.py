"""Everything that applies to the documents of one folder: settings, words and dismissals."""

import os
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from engine import Sensitivity
from gec_lsp.checking.checker import CheckOptions, Finding
from gec_lsp.project import config_file
from gec_lsp.project.dictionary import FOLDER_DICTIONARIES, parse_words, user_dictionary
from gec_lsp.project.dismissals import PROJECT_DISMISSALS, parse_dismissals
from gec_lsp.project.globs import Globs
from gec_lsp.project.settings import Settings, Severity
from gec_lsp.project.snapshot import Snapshot
from gec_lsp.prose import format_for

USER_CONFIG = "config.toml"
USER_DISMISSALS = "dismissed.txt"

CONFIDENT = 0.8
"""From this confidence up, a finding is a warning, and an editor may fix it unasked."""
LIKELY = 0.5
"""Below this confidence, a finding is a hint."""


def user_file(name: str) -> Path:
    return user_dictionary().with_name(name)


class Project:
    """Files are looked for from `folder` up to the top of its repository.

    `overrides` are the editor's settings and the command line's. `workspace` is the editor's
    folder that holds the document. Nothing raises: what is wrong is told in `problems`.
    """

    def __init__(
        self, folder: Path | None, overrides: Settings, workspace: Path | None = None
    ) -> None:
        self.overrides = overrides
        self._files = Snapshot()
        self.problems = self._files.problems
        self.is_stale = self._files.is_stale
        self.config_files: list[Path] = []
        folders = up_to_repository(folder) if folder else []

        settings = self._read_config(user_file(USER_CONFIG)) or Settings()
        self.config: Path | None = None
        for path in (
            f / name for f in folders for name in (config_file.OWN, config_file.PYPROJECT)
        ):
            if own := self._read_config(path):
                self.config, settings = path, settings.under(own)
                break
        tops = (f for f in folders if f == workspace or _is_repository(f))
        self.root = self.config.parent if self.config else next(tops, None)
        self._base = self.root or folder
        self.settings = settings.under(_anchored(overrides, workspace or self._base or Path.home()))

        found = [f / name for f in folders for name in FOLDER_DICTIONARIES]
        self.dictionaries = self._read_word_lists(found)
        stores = [user_file(USER_DISMISSALS), *(f / PROJECT_DISMISSALS for f in folders)]
        self.dismissed = parse_dismissals("\n".join(self._files.read(p) or "" for p in stores))
        self.options = CheckOptions(
            sensitivity=self.settings.sensitivity or Sensitivity.BALANCED,
            dialect=self.settings.dialect,
            dictionary=_words("\n".join(self.dictionaries.values())),
            disabled=frozenset(name for name, on in self.settings.categories.items() if not on),
            latex_macros=tuple(self.settings.latex_macros.items()),
        )
        self._include, self._exclude = Globs(self.settings.include), Globs(self.settings.exclude)
        formats = self.settings.formats.items()
        self._formats = {name: Globs(globs) for name, globs in formats if isinstance(globs, tuple)}

    def format_of(self, path: Path | None, language_id: str | None) -> str | None:
        """The settings have the first word, then the editor, then the file's name."""
        if path:
            for name, globs in self._formats.items():
                if globs.match(self._relative(path)):
                    return name
        return format_for(language_id, path.name if path else None)

    def skips(self, path: Path | None, format: str | None) -> bool:
        """Whether the settings leave this document out. Word lists are never checked."""
        if format and self.settings.formats.get(format) is False:
            return True
        if path is None or format == "gitcommit":  # Patterns are about the project's own files.
            return False
        if path in self.dictionaries or path.name in (PROJECT_DISMISSALS, *FOLDER_DICTIONARIES):
            return True
        relative = self._relative(path)
        included = not self.settings.include or self._include.match(relative)
        return not included or bool(self._exclude.match(relative))

    def undismissed(self, findings: Iterable[Finding]) -> list[Finding]:
        return [finding for finding in findings if finding.fingerprint not in self.dismissed]

    def severity(self, finding: Finding) -> Severity:
        if chosen := self.settings.severities.get(finding.category):
            return chosen
        if finding.confidence >= CONFIDENT:
            return Severity.WARNING
        return Severity.INFORMATION if finding.confidence >= LIKELY else Severity.HINT

    def own_file(self, name: str) -> Path:
        """A file to write at the root. Raises ValueError if a link would take the write away."""
        if self.root is None:
            raise ValueError("this document is not in a project")
        target, root = (Path(os.path.realpath(path)) for path in (self.root / name, self.root))
        inside = target.is_relative_to(root)
        # On macOS and Windows, `.GIT` is the same folder.
        if not inside or ".git" in map(str.lower, target.relative_to(root).parts):
            raise ValueError(f"{self.root / name} is a link that leads out of the project")
        return self.root / name

    def _relative(self, path: Path) -> str:
        inside = self._base and path.is_relative_to(self._base)
        return path.relative_to(self._base).as_posix() if self._base and inside else path.name

    def _read_config(self, path: Path) -> Settings | None:
        text = self._files.read(path)
        if text is None or (parsed := config_file.parse_config(path, text)) is None:
            return None
        self.config_files.append(path)
        self.problems += parsed[1]
        return _anchored(parsed[0], path.parent)

    def _read_word_lists(self, optional: list[Path]) -> dict[Path, str]:
        named = [Path(name) for name in self.settings.dictionaries]
        texts = {}
        for path in [user_dictionary(), user_dictionary("harper-ls"), *optional, *named]:
            if (text := self._files.read(path)) is not None:
                texts[path] = text
            elif path in named:
                self.problems.append(f"dictionaries: {path} is not a file")
        return texts


# Folders that share their word lists share one set, whose index is then quick to find.
@lru_cache(maxsize=8)
def _words(text: str) -> frozenset[str]:
    """The engine looks words up in lower case too, so this form makes case not matter."""
    return parse_words(text) | parse_words(text.lower().replace("’", "'"))


def _anchored(settings: Settings, folder: Path) -> Settings:
    # Unlike Path's, this expanduser leaves an unknown user's name alone instead of raising.
    paths = (folder / os.path.expanduser(name) for name in settings.dictionaries)  # noqa: PTH111
    return replace(settings, dictionaries=tuple(map(os.path.normpath, paths)))


def _is_repository(folder: Path) -> bool:
    return os.path.lexists(folder / ".git")


def up_to_repository(folder: Path) -> list[Path]:
    folders = []
    for parent in (folder, *folder.parents):
        folders.append(parent)
        if _is_repository(parent):
            break
    return folders
