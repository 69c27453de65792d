"""pygls's protocol, with the lifecycle and the error answers that the specification asks for."""

import logging
from collections.abc import Callable
from typing import Any

from lsprotocol import types as lsp
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcServerNotInitialized,
)
from pygls.protocol import LanguageServerProtocol
from pygls.protocol.json_rpc import JsonRPCNotification, JsonRPCRequestMessage, MsgId, RPCMessage

from gec_lsp.server.process import end

logger = logging.getLogger(__name__)

# pygls would keep its own copy of each document, and keep it wrongly (see `positions`).
_SYNC_PREFIXES = ("textDocument/did", "notebookDocument/did")
_INVALID = object()


class StrictProtocol(LanguageServerProtocol):
    """Every request gets one answer."""

    def structure_message(self, data: dict[str, Any]) -> Any:
        if "jsonrpc" in data and "method" in data:
            if data["method"] in (lsp.SHUTDOWN, lsp.EXIT):
                data.pop("params", None)  # Some clients send an empty object.
            elif data["method"] == lsp.INITIALIZED:
                data["params"] = {}
        try:
            return super().structure_message(data)
        except JsonRpcException:
            method = str(data.get("method"))
            if "id" in data and "method" in data:
                return JsonRPCRequestMessage(data["id"], method, self.VERSION, _INVALID)
            return JsonRPCNotification(method, self.VERSION, _INVALID)

    def handle_message(self, message: RPCMessage) -> None:
        method = getattr(message, "method", None)
        request_id = getattr(message, "id", None)
        if method == lsp.EXIT:
            end(self.exit_code)
        elif method is None:
            super().handle_message(message)
        elif self._shutdown and method == lsp.SHUTDOWN and request_id is not None:
            self._send_response(request_id)  # Neovim asks more than once.
        elif refusal := self._refusal(method, getattr(message, "params", None)):
            logger.warning("%s: %s", method, refusal.message)
            if request_id is not None:
                self._send_response(request_id, error=refusal.to_response_error())
        else:
            super().handle_message(message)

    @property
    def exit_code(self) -> int:
        return 0 if self._shutdown else 1

    def _refusal(self, method: str, params: object) -> JsonRpcException | None:
        if self._shutdown:
            return JsonRpcInvalidRequest("The server has been shut down")
        if self._workspace is None and method != lsp.INITIALIZE:
            return JsonRpcServerNotInitialized()
        if self._workspace is not None and method == lsp.INITIALIZE:
            return JsonRpcInvalidRequest("The server is initialized already")
        return JsonRpcInvalidParams() if params is _INVALID else None

    def _get_handler(self, feature_name: str) -> Callable[[Any], Any]:
        ours = feature_name.startswith(_SYNC_PREFIXES) and self.fm.features.get(feature_name)
        return ours or super()._get_handler(feature_name)

    def _execute_handler(
        self,
        msg_id: MsgId,
        handler: Callable[[Any], Any],
        callback: Callable[[Any], None],
        args: tuple[Any, ...] | None = None,
        kwargs: dict[str, Any] | None = None,
    ) -> None:
        super()._execute_handler(msg_id, handler, callback, args, kwargs)
        # pygls forgets only the futures of requests, so the others would pile up.
        if future := self._request_futures.get(msg_id):
            future.add_done_callback(lambda _: self._request_futures.pop(msg_id, None))
