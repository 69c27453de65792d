"""The project of each open document, kept up to date with the editor's settings and the disk."""

import asyncio
from collections.abc import Iterable
from pathlib import Path

from lsprotocol import types as lsp

from gec_lsp.project.project import Project
from gec_lsp.project.settings import Settings, parse_settings
from gec_lsp.server.client import Client
from gec_lsp.server.documents import Document, path_of
from gec_lsp.server.problems import reworded_problems

SECTION = "gec-lsp"
MOST_MESSAGES = 5


class Configuration:
    def __init__(self, client: Client, flags: Settings) -> None:
        self._client, self._flags = client, flags
        self._initial: object = None
        self._pushed: object = None
        self._editor_settings: dict[str | None, asyncio.Task[Settings]] = {}
        self._projects: dict[tuple[Path | None, str | None], Project] = {}
        self._told: set[str] = set()

    def initialize(self, options: object) -> None:
        self._initial = options.get(SECTION, options) if isinstance(options, dict) else options

    def push(self, settings: object) -> None:
        """Takes in `didChangeConfiguration`. Most editors send nothing, and wait to be asked."""
        if isinstance(settings, dict):
            self._pushed = settings.get(SECTION)
        self.forget()

    def forget(self) -> None:
        self._editor_settings.clear()
        self._projects.clear()

    async def project(self, document: Document) -> Project:
        folder, scope = key = self._key(document)
        while key not in self._projects:
            if scope not in self._editor_settings:
                self._editor_settings[scope] = self._client.spawn(self._pull(scope))
            pull = self._editor_settings[scope]
            settings = await asyncio.shield(pull)
            if self._editor_settings.get(scope) is pull and key not in self._projects:
                workspace = path_of(scope) if scope else None
                self._projects[key] = Project(folder, settings.under(self._flags), workspace)
                self._tell(reworded_problems(self._projects[key]))
        return self._projects[key]

    def is_stale(self, document: Document) -> bool:
        project = self._projects.get(self._key(document))
        return project is not None and project.is_stale()

    def refresh(self, documents: Iterable[Document]) -> list[Document]:
        """Drops unused and outdated projects, and returns the documents of the outdated ones."""
        keyed = [(self._key(document), document) for document in documents]
        used = {key for key, _ in keyed}
        stale = {key for key in used & self._projects.keys() if self._projects[key].is_stale()}
        for key in stale:
            # A problem that outlasts an edit of its file is worth telling again.
            self._told -= {*reworded_problems(self._projects[key])}
        self._projects = {key: p for key, p in self._projects.items() if key in used - stale}
        return [document for key, document in keyed if key in stale]

    def _key(self, document: Document) -> tuple[Path | None, str | None]:
        """The document's folder and its workspace folder's URI. A new buffer takes the first."""
        workspace = self._client.workspace
        uris = [folder.uri for folder in workspace.folders.values()] or [workspace.root_uri or ""]
        folders = [(path, uri) for uri in uris if (path := path_of(uri))]
        if document.path is None:
            return folders[0] if folders else (None, None)
        around = [(path, uri) for path, uri in folders if document.path.is_relative_to(path)]
        return document.path.parent, max(around)[1] if around else None

    async def _pull(self, scope: str | None) -> Settings:
        pulled = None
        if self._client.capability("workspace.configuration"):
            params = lsp.ConfigurationParams([lsp.ConfigurationItem(scope, SECTION)])
            pulled = next(
                iter(await self._client.ask(lsp.WORKSPACE_CONFIGURATION, params) or ()), None
            )
        settings = Settings()
        for table in (self._initial, self._pushed if pulled is None else pulled):
            layer, problems = parse_settings(table, "editor settings")
            settings = settings.under(layer)
            self._tell(problems)
        return settings

    def _tell(self, problems: list[str]) -> None:
        new = [problem for problem in dict.fromkeys(problems) if problem not in self._told]
        self._told.update(new)
        for problem in new[:MOST_MESSAGES]:
            self._client.tell(problem)
        if new[MOST_MESSAGES:]:
            self._client.tell("more settings are wrong; `gec-lsp doctor` lists those in files")
