import os
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Repository:
    def __init__(self, path):
        self.path = path
        path.mkdir()
        self.git("init", "--quiet", "--initial-branch", "main")

    def git(self, *arguments, author="Wilhelmina Okonkwo"):
        identity = "-c", f"user.name={author}", "-c", "user.email=wokonkwo@example.org"
        command = ["git", "-C", self.path, *identity, *arguments]
        return subprocess.check_output(command, text=True).strip()

    def commit(self, files, message="Update", **identity):
        """Returns the commit's abbreviated id."""
        for name, content in files.items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            data = content.encode() if isinstance(content, str) else content
            (self.path / name).write_bytes(data)
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", message, **identity)
        return self.git("rev-parse", "--short=12", "HEAD")


@pytest.fixture
def new_repository(tmp_path, program, monkeypatch):
    """Call it with a name. git sees none of the user's settings, and no repository above."""
    program("git")
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
    return lambda name: Repository(tmp_path / name)


@pytest.fixture
def repository(new_repository):
    return new_repository("handbook")


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path[1:].partition("?")[0]
        self.server.requests.append(name)
        if name not in self.server.files:
            return self.send_error(404)
        content = self.server.files[name]
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[: len(content) // 2] if name in self.server.cut else content)
        return None

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    """Serves `files` on loopback, those in `cut` only by half, and notes the `requests`."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.files, server.cut, server.requests = {}, set(), []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
