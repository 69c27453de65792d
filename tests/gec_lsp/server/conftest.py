import itertools
import json
import os
import queue
import re
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

PATIENCE_S = 40
SCRIPTED_SERVER = Path(__file__).parents[2] / "stubs" / "scripted_server.py"
UNITS = {
    "utf-8": lambda text: len(text.encode()),
    "utf-16": lambda text: len(text) + sum(ord(character) > 0xFFFF for character in text),
    "utf-32": len,
}


class Editor:
    """A client on raw JSON, with its own arithmetic for positions. `log` holds all it received."""

    header = b"Content-Length: %d"
    accepts_edits = True

    def __init__(self, command, folder):
        self.folder, self.project = folder, folder / "project"
        self.user = folder / "config" / "gec-lsp"
        self.project.mkdir(exist_ok=True)
        self.encoding, self.settings = "utf-16", lambda scope: None
        self.log, self.answers, self.texts, self.versions = [], {}, {}, {}
        self._ids, self._inbox, self._published = itertools.count(1), queue.Queue(), {}
        homes = {"XDG_CONFIG_HOME": "config", "XDG_CACHE_HOME": "cache", "HOME": "."}
        env = os.environ | {name: str(folder / path) for name, path in homes.items()}
        with (folder / "stderr").open("ab") as stderr:
            self.process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=stderr, env=env
            )
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        with self.process.stdout as stream:
            while line := stream.readline():
                if line.startswith(b"Content-Length: "):
                    size = int(line.split()[1])
                elif line == b"\r\n":
                    self._inbox.put(json.loads(stream.read(size)))
                elif not line.startswith(b"Content-Type: "):
                    self._inbox.put(AssertionError(f"not the protocol: {line}"))
        self._inbox.put(AssertionError(f"the server ended:\n{self.stderr}"))

    @property
    def stderr(self):
        return (self.folder / "stderr").read_text()

    def write(self, body):
        self.process.stdin.write(self.header % len(body) + b"\r\n\r\n" + body)
        self.process.stdin.flush()

    def send(self, **message):
        self.write(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def notify(self, method, params=None):
        self.send(method=method, params=params)

    def request(self, method, params=None):
        self.send(id=(number := next(self._ids)), method=method, params=params)
        return number

    def until(self, condition):
        """Handles messages until `condition` gives something true, and returns that."""
        deadline = time.monotonic() + PATIENCE_S
        while not (result := condition()):
            assert time.monotonic() < deadline, f"gave up after {self.log[-3:]}\n{self.stderr}"
            try:
                self._handle(self._inbox.get(timeout=0.02))
            except queue.Empty:
                continue
        return result

    def _handle(self, message):
        if isinstance(message, Exception):
            raise message
        self.log.append(message)
        method = message.get("method")
        if method is None:
            assert message["id"] not in self.answers, "a second answer"
            self.answers[message["id"]] = message
        elif method == "textDocument/publishDiagnostics":
            self._published[message["params"]["uri"]] = message["params"]
        elif method == "workspace/configuration":
            scopes = [item.get("scopeUri") for item in message["params"]["items"]]
            self.send(id=message["id"], result=[self.settings(scope) for scope in scopes])
        elif method == "workspace/applyEdit":
            self.send(id=message["id"], result={"applied": self.accepts_edits})
        elif "id" in message:
            self.send(id=message["id"], result=None)

    def answer(self, number):
        return self.until(lambda: self.answers.get(number))

    def ask(self, method, params=None):
        answer = self.answer(self.request(method, params))
        assert "error" not in answer
        return answer["result"]

    def received(self, method):
        return [message["params"] for message in self.log if message.get("method") == method]

    def initialize(self, capabilities=None, encoding="utf-16", **params):
        self.encoding = encoding
        capabilities = {"general": {"positionEncodings": [encoding]}, **(capabilities or {})}
        params = {"processId": None, "rootUri": self.project.as_uri(), **params}
        self.capabilities = self.ask("initialize", {"capabilities": capabilities, **params})
        self.notify("initialized", {})
        return self

    def position(self, text, offset):
        lines = re.split(r"\r\n|\r|\n", text[:offset])
        return {"line": len(lines) - 1, "character": UNITS[self.encoding](lines[-1])}

    def range(self, text, start, end):
        return {"start": self.position(text, start), "end": self.position(text, end)}

    def span(self, uri, where):
        text = self.texts[uri]
        starts = [0, *(match.end() for match in re.finditer(r"\r\n|\r|\n", text))]

        def offset(position):
            at, left = starts[position["line"]], position["character"]
            while left:
                at, left = at + 1, left - UNITS[self.encoding](text[at])
            return at

        return offset(where["start"]), offset(where["end"])

    def item(self, uri, text, language="plaintext"):
        self.texts[uri], self.versions[uri] = text, self.versions.get(uri, 0) + 1
        return {"uri": uri, "languageId": language, "version": self.versions[uri], "text": text}

    def open(self, text, name="a.txt", language="plaintext"):
        uri = name if ":" in name else (self.project / name).as_uri()
        self.notify("textDocument/didOpen", {"textDocument": self.item(uri, text, language)})
        return uri

    def open_notebook(self, cells, name="a.ipynb"):
        """`cells` maps a language to the text of a cell. Returns the cells' URIs."""
        items = [self.item(f"cell:{name}#{kind}", text, kind) for kind, text in cells.items()]
        listed = [
            {"kind": 1 + (i["languageId"] != "markdown"), "document": i["uri"]} for i in items
        ]
        notebook = {"uri": (self.project / name).as_uri(), "version": 1, "cells": listed}
        notebook["notebookType"] = "jupyter-notebook"
        params = {"notebookDocument": notebook, "cellTextDocuments": items}
        self.notify("notebookDocument/didOpen", params)
        return [item["uri"] for item in items]

    def change(self, uri, *edits):
        """Each edit is (start, end, text), in the result of the one before."""
        changes = []
        for start, end, new in edits:
            text = self.texts[uri]
            changes.append({"range": self.range(text, start, end), "text": new})
            self.texts[uri] = text[:start] + new + text[end:]
        self.versions[uri] += 1
        target = {"uri": uri, "version": self.versions[uri]}
        self.notify("textDocument/didChange", {"textDocument": target, "contentChanges": changes})

    def close(self, uri):
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def diagnostics(self, uri):
        """The last ones published, once there are some for the present version."""
        self.until(lambda: self._published.get(uri, {}).get("version") == self.versions[uri])
        return self._published[uri]["diagnostics"]

    def flagged(self, uri):
        return [self.texts[uri][slice(*self.span(uri, d["range"]))] for d in self.diagnostics(uri)]

    def until_flagged(self, uri, words):
        return self.until(lambda: self.flagged(uri) == words)

    def hover(self, uri, offset):
        position = self.position(self.texts[uri], offset)
        return self.ask("textDocument/hover", {"textDocument": {"uri": uri}, "position": position})

    def action_params(self, uri, start, end, **context):
        where, context = self.range(self.texts[uri], start, end), {"diagnostics": [], **context}
        return {"textDocument": {"uri": uri}, "range": where, "context": context}

    def actions(self, uri, start, end=None, **context):
        params = self.action_params(uri, start, start if end is None else end, **context)
        return self.ask("textDocument/codeAction", params)

    def action(self, uri, word, title):
        actions = self.actions(uri, self.texts[uri].index(word))
        (action,) = (action for action in actions if title in action["title"])
        return action

    def run(self, action):
        command = action["command"]
        params = {"command": command["command"], "arguments": command["arguments"]}
        self.ask("workspace/executeCommand", params)

    def applied(self, uri, action):
        text = self.texts[uri]
        for edit in reversed(action["edit"]["changes"][uri]):
            start, end = self.span(uri, edit["range"])
            text = text[:start] + edit["newText"] + text[end:]
        return text

    def checked(self):
        log = self.folder / "checked"
        return log.read_text(encoding="utf-8").splitlines() if log.exists() else []

    def messages(self):
        return [params["message"] for params in self.received("window/showMessage")]


@pytest.fixture
def launch(tmp_path):
    """Starts a server, the scripted one unless a command is given, and does not initialize it."""
    editors = []

    def start(*command):
        scripted = [sys.executable, SCRIPTED_SERVER, tmp_path]
        editors.append(Editor(command or scripted, tmp_path))
        return editors[-1]

    yield start
    for editor in editors:
        editor.process.kill()
        editor.process.wait()
        editor.process.stdin.close()


@pytest.fixture
def editor(launch):
    return launch().initialize()
