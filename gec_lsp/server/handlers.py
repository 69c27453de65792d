"""Puts the server together, and answers the editor's requests."""

import asyncio
import inspect
import logging
import signal
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcInvalidParams

from engine import Corrector
from gec_lsp import installed_version
from gec_lsp.checking.checker import DocumentError
from gec_lsp.project.settings import Settings
from gec_lsp.server.actions import FIX_ALL, QUICK_FIX, Actions, is_wanted
from gec_lsp.server.client import Client
from gec_lsp.server.commands import COMMANDS, FIX_DOCUMENT
from gec_lsp.server.configuration import Configuration
from gec_lsp.server.fix_all import fix_document
from gec_lsp.server.model import Model
from gec_lsp.server.process import claim_stdout, end, end_with_editor, open_stdin
from gec_lsp.server.scheduler import Scheduler
from gec_lsp.server.status import register_status
from gec_lsp.server.sync import register_sync

POLL_S = 2
"""Neovim watches no files for a server, so config files and word lists are polled."""


def serve(load: Callable[[], Corrector], flags: Settings) -> NoReturn:
    """Speaks LSP on stdin and stdout until the editor has done, and then ends the process."""
    stdout = claim_stdout()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's handling would wait for stdin to end.
    # pygls logs whole messages, and so the user's text.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    client = Client(installed_version())
    configuration = Configuration(client, flags)
    model = Model(client, load)
    scheduler = Scheduler(client, configuration, model)

    register_sync(client, scheduler)
    register_status(client, model, scheduler)
    _register_lifecycle(client, configuration, model, scheduler)
    _register_requests(client, scheduler)
    for name, command in COMMANDS.items():
        client.command(name)(_command_handler(client, configuration, scheduler, command))
    try:
        client.start_io(open_stdin(), stdout)
    finally:
        end(client.protocol.exit_code)


def _register_lifecycle(
    client: Client, configuration: Configuration, model: Model, scheduler: Scheduler
) -> None:
    async def poll() -> None:
        while True:
            await asyncio.sleep(POLL_S)
            scheduler.refresh()

    @client.feature(lsp.INITIALIZE)
    def initialize(params: lsp.InitializeParams) -> None:
        client.editor_name = params.client_info.name if params.client_info else ""
        configuration.initialize(params.initialization_options)
        if params.process_id:
            client.spawn(end_with_editor(params.process_id))

    @client.feature(lsp.INITIALIZED)
    def initialized(_: lsp.InitializedParams) -> None:
        model.load()
        client.spawn(poll())
        if client.capability("workspace.did_change_configuration.dynamic_registration"):
            method = lsp.WORKSPACE_DID_CHANGE_CONFIGURATION
            params = lsp.RegistrationParams([lsp.Registration(method, method)])
            client.spawn(client.ask(lsp.CLIENT_REGISTER_CAPABILITY, params))

    @client.feature(lsp.SHUTDOWN)
    def shutdown(_: None) -> None:
        scheduler.stop()

    @client.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
    def did_save(_: lsp.DidSaveTextDocumentParams) -> None:
        scheduler.refresh()

    @client.feature(lsp.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def did_change_configuration(params: lsp.DidChangeConfigurationParams) -> None:
        configuration.push(params.settings)
        start_over(params)

    @client.feature(lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def start_over(_: Any) -> None:
        configuration.forget()
        for document in scheduler.documents:
            scheduler.schedule(document)


def _register_requests(client: Client, scheduler: Scheduler) -> None:
    @client.feature(lsp.TEXT_DOCUMENT_HOVER)
    async def hover(params: lsp.HoverParams) -> lsp.Hover | None:
        report = await scheduler.first_report(params.text_document.uri)
        rich = lsp.MarkupKind.Markdown in (
            client.capability("text_document.hover.content_format") or ()
        )
        kind = lsp.MarkupKind.Markdown if rich else lsp.MarkupKind.PlainText
        return report.hover(params.position, kind) if report else None

    @client.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([QUICK_FIX, FIX_ALL]))
    async def code_action(params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
        uri, only = params.text_document.uri, params.context.only
        if fix_all := bool(only) and is_wanted(FIX_ALL, only):
            report = await scheduler.full_report(uri)
        elif params.context.trigger_kind == lsp.CodeActionTriggerKind.Automatic:
            report = scheduler.latest(uri)  # A light bulb must not hold up other servers' bulbs.
        else:
            scheduler.end_typing(uri)
            report = await scheduler.first_report(uri)
        if report is None:
            return []
        actions = Actions(client, report)
        found = actions.quick_fixes(params) if is_wanted(QUICK_FIX, only) else []
        if fix_all:
            return found + actions.fix_all(await scheduler.fixed(uri))
        return found + actions.fix_all_shown() if found and not only else found

    @client.command(FIX_DOCUMENT)
    async def fix(*arguments: Any) -> None:
        await fix_document(client, scheduler, *_strings(arguments, ["uri"]))


def _strings(arguments: Sequence[Any], names: Sequence[str]) -> Sequence[str]:
    if len(arguments) != len(names) or not all(isinstance(each, str) for each in arguments):
        raise JsonRpcInvalidParams(f"The arguments are strings: {', '.join(names)}")
    return arguments


def _command_handler(
    client: Client, configuration: Configuration, scheduler: Scheduler, command: Callable[..., None]
) -> Callable[..., Any]:
    _, *names = inspect.signature(command).parameters

    async def handler(*arguments: Any) -> None:
        uri, *others = _strings(arguments, ["uri", *names])
        if (document := scheduler.document(uri)) is None:
            raise JsonRpcInvalidParams("The document is not open")
        project = await configuration.project(document)
        try:
            await asyncio.to_thread(command, project, *others)
        except (OSError, DocumentError, ValueError) as error:
            client.tell(f"nothing was saved: {error}", lsp.MessageType.Error)
        scheduler.refresh()

    return handler
