"""The request `gec-lsp/status`, with which an editor tells a clean file from an unchecked one."""

from typing import Any

from gec_lsp.server.client import Client
from gec_lsp.server.model import Model
from gec_lsp.server.problems import reworded_problems
from gec_lsp.server.scheduler import Scheduler

STATUS = "gec-lsp/status"


def register_status(client: Client, model: Model, scheduler: Scheduler) -> None:
    @client.feature(STATUS)
    async def status(params: Any) -> dict[str, object] | None:
        await model.load()
        uri = getattr(params, "uri", None)
        report = await scheduler.first_report(str(uri)) if uri else None
        if uri and not report:
            return None
        unread = report.unread.items() if report else ()
        return {
            "modelError": model.error,
            "notChecked": report.not_checked if report else None,
            "sensitivity": report.project.options.sensitivity.value if report else None,
            "problems": reworded_problems(report.project) if report else [],
            "unread": [f"Sentences not read: {count:,} ({why})." for why, count in unread],
        }
