"""Everything that applies to the documents of one folder: settings, words and dismissals."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from engine import Sensitivity
from gec_lsp.checking.findings import Finding
from gec_lsp.checking.options import CheckOptions, Severity
from gec_lsp.checking.suppressions import Suppressions
from gec_lsp.project import config_file
from gec_lsp.project.baseline import BASELINE, fingerprints_by_file
from gec_lsp.project.dictionary import (
    FOLDER_DICTIONARIES,
    PROJECT_DICTIONARY,
    parse_words,
    user_dictionary,
)
from gec_lsp.project.dismissals import PROJECT_DISMISSALS, parse_dismissals
from gec_lsp.project.folders import file_inside, is_repository, record_folders, up_to_repository
from gec_lsp.project.globs import Globs
from gec_lsp.project.settings import Settings, unknown_categories
from gec_lsp.project.snapshot import Snapshot
from gec_lsp.prose import format_for

USER_CONFIG = "config.toml"
USER_DISMISSALS = "dismissed.txt"
OWN_FILES = config_file.OWN, BASELINE, PROJECT_DISMISSALS, *FOLDER_DICTIONARIES

CONFIDENT = 0.8
"""From this confidence up, a finding is a warning, and an editor may fix it unasked."""
LIKELY = 0.5
"""Below this confidence, a finding is a hint."""


def user_file(name: str) -> Path:
    return user_dictionary().with_name(name)


class _Scope:
    """The files that `include` and `exclude` choose."""

    def __init__(self, include: Sequence[str], exclude: Sequence[str]) -> None:
        self._include, self._exclude = Globs(include) if include else None, Globs(exclude)

    def leaves_out(self, relative: str) -> bool:
        included = self._include is None or self._include.covers(relative)
        return not included or self._exclude.covers(relative)


class Project:
    """Files are looked for from `folder` up to the top of its repository.

    `overrides` are the editor's settings and the command line's. `workspace` is the editor's
    folder that holds the document, and `working_folder` is where a command was started. Nothing
    raises: what is wrong is told in `problems`.
    """

    def __init__(
        self,
        folder: Path | None,
        overrides: Settings,
        workspace: Path | None = None,
        working_folder: Path | None = None,
    ) -> None:
        self.overrides = overrides
        self._files = Snapshot()
        self.problems = self._files.problems
        self.is_stale = self._files.is_stale
        self.config_files: dict[Path, Settings] = {}
        folders = up_to_repository(folder) if folder else []

        settings = users = self._read_config(user_file(USER_CONFIG)) or Settings()
        self.config: Path | None = None
        if nearest := next(filter(None, map(self._config_in, folders)), None):
            self.config, settings = nearest[0], settings.under(nearest[1])
        tops = (f for f in folders if f == workspace or is_repository(f))
        self.root = self.config.parent if self.config else next(tops, None)
        self._base = self.root or folder
        self.settings = settings.under(_anchored(overrides, workspace or self._base or Path.home()))

        layers = {str(user_file(USER_CONFIG)): users, "editor settings": overrides}
        for source, layer in (layers | ({str(nearest[0]): nearest[1]} if nearest else {})).items():
            self.problems += unknown_categories(layer, self.settings.category_names, source)

        found = [f / name for f in folders for name in FOLDER_DICTIONARIES]
        self.dictionaries = self._read_word_lists(found)
        self.record_folders = record_folders(folders, working_folder or workspace)
        stores = [user_file(USER_DISMISSALS)]
        stores += (f / PROJECT_DISMISSALS for f in self.record_folders)
        self.dismissed = parse_dismissals("\n".join(self._files.read(p) or "" for p in stores))
        self.baseline, self._baseline_text = self._read_baseline()
        # The words of a longer term, such as "Visual Studio Code", are common ones elsewhere.
        single_terms = (term for term in self.settings.terms if " " not in term)
        self.options = CheckOptions(
            sensitivity=self.settings.sensitivity or Sensitivity.BALANCED,
            dialect=self.settings.dialect,
            dictionary=_words("\n".join([*self.dictionaries.values(), *single_terms])),
            disabled=frozenset(name for name, on in self.settings.categories.items() if not on),
            latex_macros=tuple(self.settings.latex_macros.items()),
            folder=folder,
            terms=self.settings.terms,
            rules=self.settings.rules,
            unknown_words=bool(self.settings.unknown_words),
        )
        self._scope = _Scope(self.settings.include, self.settings.exclude)
        self._outer_scopes = self._read_outer_scopes(working_folder or workspace)
        formats = self.settings.formats.items()
        self._formats = {name: Globs(globs) for name, globs in formats if isinstance(globs, tuple)}

    def format_of(self, path: Path | None, language_id: str | None) -> str | None:
        """The settings have the first word, then the editor, then the file's name."""
        if path:
            for name, globs in self._formats.items():
                if globs.covers(self._relative(path)):
                    return name
        return format_for(language_id, path.name if path else None)

    def skips(self, path: Path | None, format: str | None) -> bool:
        """Whether the settings leave this document out. Word lists are never checked."""
        if format and self.settings.formats.get(format) is False:
            return True
        if path is None or format == "gitcommit":  # Patterns are about the project's own files.
            return False
        if self.is_own_file(path):
            return True
        if self._scope.leaves_out(self._relative(path)):
            return True
        return any(
            scope.leaves_out(path.relative_to(root).as_posix())
            for root, scope in self._outer_scopes.items()
            if path.is_relative_to(root)
        )

    def is_own_file(self, path: Path) -> bool:
        """Whether it holds settings, words or fingerprints for gec-lsp."""
        return path in self.dictionaries or path.name in OWN_FILES

    def suppressions(self, path: Path | None) -> Suppressions:
        """Without a path, only the dismissals."""
        if not (path and self.baseline and path.is_relative_to(self.baseline.parent)):
            return Suppressions(self.dismissed)
        name = path.relative_to(self.baseline.parent).as_posix()
        return Suppressions(self.dismissed, fingerprints_by_file(self._baseline_text).get(name, ()))

    def severity(self, finding: Finding) -> Severity:
        severities = self.settings.severities
        of_category = severities.get(finding.category, finding.severity)
        if chosen := severities.get(finding.kind or finding.category, of_category):
            return chosen
        if finding.confidence >= CONFIDENT:
            return Severity.WARNING
        return Severity.INFORMATION if finding.confidence >= LIKELY else Severity.HINT

    def dismissals_file(self) -> Path:
        """The project's, or outside a project the user's. Raises as `own_file` does."""
        return self.own_file(PROJECT_DISMISSALS) if self.root else user_file(USER_DISMISSALS)

    def dictionary_file(self) -> Path:
        """Like `dismissals_file`."""
        return self.own_file(PROJECT_DICTIONARY) if self.root else user_dictionary()

    def own_file(self, name: str) -> Path:
        """A file to write at the root. Raises ValueError if a link would take the write away."""
        if self.root is None:
            raise ValueError("this document is not in a project")
        return file_inside(self.root, name)

    def _relative(self, path: Path) -> str:
        inside = self._base and path.is_relative_to(self._base)
        return path.relative_to(self._base).as_posix() if self._base and inside else path.name

    def _read_outer_scopes(self, users_folder: Path | None) -> dict[Path, _Scope]:
        """Those of the projects around this one, up to the one in which the user works.

        So `exclude` protects a submodule, and a vendored package with a config file of its own.
        """

        def holds_the_user(root: Path) -> bool:
            return users_folder is not None and users_folder.is_relative_to(root)

        scopes: dict[Path, _Scope] = {}
        if self.root is None or holds_the_user(self.root):
            return scopes
        for folder in self.root.parents:
            if config := self._config_in(folder):
                include = () if self.config else config[1].include
                scopes[folder] = _Scope(include, config[1].exclude)
            if (config or is_repository(folder)) and holds_the_user(folder):
                break
        return scopes

    def _config_in(self, folder: Path) -> tuple[Path, Settings] | None:
        paths = folder / config_file.OWN, folder / config_file.PYPROJECT
        return next(((path, found) for path in paths if (found := self._read_config(path))), None)

    def _read_config(self, path: Path) -> Settings | None:
        text = self._files.read(path)
        if text is None or (parsed := config_file.parse_config(path, text)) is None:
            return None
        self.config_files[path] = parsed[0]
        self.problems += parsed[1]
        return _anchored(parsed[0], path.parent)

    def _read_baseline(self) -> tuple[Path | None, str]:
        for path in (folder / BASELINE for folder in self.record_folders):
            if (text := self._files.read(path)) is not None:
                return path, text
        return None, ""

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
