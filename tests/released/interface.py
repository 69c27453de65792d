"""Prints what programs can rely on, as JSON. `interface.json` is its output at the release."""

import contextlib
import dataclasses
import enum
import inspect
import io
import json
import re
import tempfile
from pathlib import Path

import engine
from gec_lsp.cli import main
from training import all as training


def members(thing):
    if isinstance(thing, enum.EnumMeta):
        return [each.value for each in thing]
    if dataclasses.is_dataclass(thing):
        return [field.name for field in dataclasses.fields(thing)]
    if inspect.isfunction(thing):
        parameters = inspect.signature(thing).parameters.values()
        return [f"{each.name} {each.kind.name}" for each in parameters]
    return list(getattr(thing, "_fields", ()))


def output(program, *arguments):
    stream = io.TextIOWrapper(io.BytesIO(), "utf-8")
    with contextlib.redirect_stdout(stream), contextlib.suppress(SystemExit):
        program(list(arguments))
    stream.seek(0)
    return stream.read()


def interface():
    found = {name: members(getattr(engine, name)) for name in engine.__all__}
    for name, method in inspect.getmembers(engine.Corrector, inspect.isfunction):
        if name == "__init__" or not name.startswith("_"):
            found[f"Corrector.{name}"] = members(method)
    helps = {
        name: output(main, name, "--help") for name in ("check", "correct", "explain", "doctor")
    }
    helps |= {"gec-lsp": output(main, "--help"), "training.all": output(training.main, "--help")}
    found |= {
        f"flags of {name}": sorted({*re.findall(r"--[\w-]*\w\b(?!-)", text.partition("\n\n")[0])})
        for name, text in helps.items()
    }
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.txt").write_text("You will recieve it.")
        (finding,) = json.loads(output(main, "check", "--format", "json", f"{folder}/a.txt"))
    return found | {"fields of a finding": sorted(finding)}


if __name__ == "__main__":
    print(json.dumps(interface(), indent=1))
