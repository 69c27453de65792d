import asyncio
import io

from lsprotocol import types as lsp
from pygls.io_ import StdoutWriter

from gec_lsp.server.client import Client


def test_notifications_leave_nothing_behind():
    async def notify_often():
        client = Client("0")
        client.protocol.set_writer(StdoutWriter(io.BytesIO()))
        initialize = lsp.InitializeParams(lsp.ClientCapabilities())
        client.protocol.handle_message(lsp.InitializeRequest(1, initialize))
        for _ in range(50):
            params = lsp.SetTraceParams(lsp.TraceValue.Off)
            client.protocol.handle_message(lsp.SetTraceNotification(params))
        await asyncio.sleep(0)
        return client.protocol._request_futures

    assert asyncio.run(notify_often()) == {}
