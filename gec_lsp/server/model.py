"""The model, and the one thread on which it is loaded and used, off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from lsprotocol import types as lsp

from engine import Corrector, ModelError
from gec_lsp.server.client import Client

Result = TypeVar("Result")


class Model:
    def __init__(self, client: Client, load: Callable[[], Corrector]) -> None:
        self._client, self._load = client, load
        self._thread = ThreadPoolExecutor(1, "checker")
        self._loading: asyncio.Task[Corrector | None] | None = None
        self.error: str | None = None

    def load(self) -> asyncio.Future[Corrector | None]:
        """Starts loading, once. The result is None if that fails, and `error` then says why."""
        self._loading = self._loading or self._client.spawn(self._load_with_progress())
        return asyncio.shield(self._loading)

    def run(self, work: Callable[..., Result], *arguments: object) -> asyncio.Future[Result]:
        return asyncio.wrap_future(self._thread.submit(work, *arguments))

    async def _load_with_progress(self) -> Corrector | None:
        loading = self.run(self._load)
        self._client.spawn(self._client.show_progress("Loading the grammar model", loading))
        try:
            return await loading
        except Exception as error:
            self.error = str(error) if isinstance(error, ModelError) else repr(error)
            if not self._client.shows_status:
                self._client.tell(f"nothing can be checked: {self.error}", lsp.MessageType.Error)
            return None
