"""The packaged extension in real VS Code: code-server on loopback, seen through Chromium.

With GEC_LSP_SCREENSHOT set to a file's path, the session also saves the picture for the manual.
"""

import contextlib
import json
import os
import re
import shutil
import subprocess
import time
from dataclasses import fields
from pathlib import Path
from urllib.parse import urlencode

import psutil
import pytest
from playwright.sync_api import TimeoutError as BrowserTimeout
from playwright.sync_api import expect, sync_playwright

from engine import Category
from gec_lsp.project.settings import Settings
from gec_lsp.prose import FORMATS

PATIENCE_S = 120
LETTER = """# Release notes

We beleive that the new version is faster.
You can now add a image to the the page.

🎉 You will recieve a message when `deploy()` is done.
"""
NOTEBOOK = {
    "nbformat": 4,
    "nbformat_minor": 2,
    "metadata": {"language_info": {"name": "python"}},
    "cells": [
        {
            "cell_type": "code",
            "metadata": {},
            "outputs": [],
            "source": "# It is slow becuase the data is large.",
        }
    ],
}
USER_SETTINGS = {
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": True,
    "git.enabled": False,
    "editor.minimap.enabled": False,
    "editor.fontSize": 16,
    "files.autoSave": "off",
}


@pytest.fixture(scope="session")
def vsix(program, editors, tmp_path_factory):
    folder = tmp_path_factory.mktemp("extension")
    built = shutil.ignore_patterns("node_modules", "dist", "*.vsix")
    shutil.copytree(editors / "vscode", folder, ignore=built, dirs_exist_ok=True)
    (folder / "node_modules").symlink_to(Path(program("vsce")).parents[1])
    subprocess.run([program("npm"), "run", "package"], cwd=folder, check=True)
    return folder / "gec-lsp.vsix"


@pytest.fixture
def user_settings(tmp_path):
    for scope in ("User", "Machine"):
        (tmp_path / "data" / scope).mkdir(parents=True)
    (tmp_path / "data/User/settings.json").write_text(json.dumps(USER_SETTINGS))
    return tmp_path / "data/User/settings.json"


@pytest.fixture
def address(program, vsix, environment, user_settings, tmp_path):
    """Where code-server listens, with the extension installed."""
    launcher = Path(program("code-server"))
    # conda-forge's launcher splits its arguments anew, so it is passed over.
    entry = launcher.parents[1] / "share/code-server/out/node/entry.js"
    command = [launcher.with_name("node"), entry] if entry.exists() else [launcher]
    command += ["--user-data-dir", tmp_path / "data", "--extensions-dir", tmp_path / "extensions"]
    # No marketplace, and no login shell to replace PATH.
    environment |= {"EXTENSIONS_GALLERY": "{}", "VSCODE_CLI": "1"}
    subprocess.run([*command, "--install-extension", vsix], env=environment, check=True)
    command += ["--bind-addr", "127.0.0.1:0", "--auth", "none"]
    command += [f"--disable-{x}" for x in ("telemetry", "update-check", "workspace-trust", "proxy")]
    log = tmp_path / "code-server.log"
    with log.open("wb") as output:
        server = psutil.Popen(command, env=environment, stdout=output, stderr=output)
    try:
        yield wait_for(lambda: re.search(r"listening on http://([\d.:]+)/", log.read_text()))[1]
    finally:
        processes = [server, *server.children(recursive=True)]
        for process in processes:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        server.wait()


@pytest.fixture
def page(program, address, project):
    (project / "notes.md").write_text(LETTER, encoding="utf-8")
    (project / "cells.ipynb").write_text(json.dumps(NOTEBOOK))
    # A project must not be able to choose the program.
    (project / ".vscode").mkdir()
    (project / ".vscode/settings.json").write_text('{"gec-lsp.server.path": "/bin/false"}')
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=program("chromium"), args=flags)
        page = browser.new_page(viewport={"width": 900, "height": 480}, device_scale_factor=1.5)
        page.set_default_timeout(PATIENCE_S * 1000)
        expect.set_options(timeout=PATIENCE_S * 1000)
        payload = json.dumps([["openFile", f"vscode-remote://{address}{project}/notes.md"]])
        page.goto(f"http://{address}/?{urlencode({'folder': project, 'payload': payload})}")
        yield page
        browser.close()


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return result


def servers():
    return [p for p in psutil.Process().children(recursive=True) if p.name() == "gec-lsp"]


def pick(page, typed, label):
    page.locator(".quick-input-box input").fill(typed)
    page.locator(".quick-input-list .monaco-list-row", has_text=label).first.click()


def run_command(page, title):
    page.keyboard.press("F1")
    pick(page, f">{title}", title)


def go_to(page, word):
    line, text = next((n, text) for n, text in enumerate(LETTER.split("\n"), 1) if word in text)
    page.keyboard.press("Control+g")
    pick(page, f":{line}:{text.index(word) + 3}", f"line {line}")


def repeat_until_shown(action, locator):
    def attempt():
        action()
        with contextlib.suppress(BrowserTimeout):
            locator.wait_for(timeout=3000)
        return locator.is_visible()

    wait_for(attempt)


def open_quick_fixes(page, word):
    # VS Code drops this request if its own, for the light bulb, follows too closely.
    menu = page.locator(".action-widget", has_text=word)
    repeat_until_shown(lambda: page.keyboard.press("Control+."), menu)


def choose_action(page, title):
    # The menu ignores the mouse until it has moved.
    row = page.locator(".action-widget .monaco-list-row", has_text=title)
    row.hover(force=True)
    row.click()


def test_a_session_in_real_vs_code(page, project, user_settings):
    text, status = page.locator(".view-lines").first, page.locator(".statusbar")
    expect(status).to_contain_text("Grammar: 4")
    page.keyboard.press("Control+b")

    go_to(page, "recieve")
    open_quick_fixes(page, "recieve")
    if path := os.environ.get("GEC_LSP_SCREENSHOT"):
        page.screenshot(path=path)
    choose_action(page, "to “receive”")
    expect(text).to_contain_text("🎉 You will receive a message")
    expect(status).to_contain_text("Grammar: 3")

    go_to(page, "beleive")
    open_quick_fixes(page, "beleive")
    choose_action(page, "project dictionary")
    expect(status).to_contain_text("Grammar: 2")
    assert (project / ".gec-lsp-dictionary.txt").read_text() == "beleive\n"
    (project / ".gec-lsp-dictionary.txt").unlink()
    expect(status).to_contain_text("Grammar: 3")

    machine_settings = user_settings.parents[1] / "Machine/settings.json"
    machine_settings.write_text('{"gec-lsp.categories": {"spelling": false}}')
    expect(status).to_contain_text("Grammar: 2")
    expect(page.get_by_text("editor settings")).to_have_count(0)
    machine_settings.write_text('{"gec-lsp.server.path": "~/absent"}')
    expect(status).to_contain_text("Grammar: off")
    expect(page.locator(".notifications-toasts")).to_contain_text("pipx install")
    machine_settings.write_text("{}")
    expect(status).to_contain_text("Grammar: 3")

    (before,) = servers()
    run_command(page, "gec-lsp: Restart the Server")
    wait_for(lambda: not before.is_running())
    expect(status).to_contain_text("Grammar: 3")
    # Just after a restart, the command sometimes has no effect.
    repeat_until_shown(
        lambda: run_command(page, "gec-lsp: Make All Confident Fixes"),
        text.get_by_text("We believe that"),
    )

    page.keyboard.press("Control+p")
    pick(page, "cells.ipynb", "cells.ipynb")
    cell = page.locator(".notebook-editor .view-lines")
    cell.get_by_text("slow").click()
    expect(page.locator(".notebook-editor .squiggly-warning")).to_have_count(1)
    page.keyboard.press("Home")
    for _ in range(len("# It is slow be")):
        page.keyboard.press("ArrowRight")
    open_quick_fixes(page, "becuase")
    choose_action(page, "to “because”")
    expect(cell).to_contain_text("slow because the")

    run_command(page, "gec-lsp: Change the Sensitivity")
    pick(page, "cautious", "cautious")
    wait_for(lambda: '"gec-lsp.sensitivity": "cautious"' in user_settings.read_text())


def test_the_manifest_declares_every_setting_and_keeps_projects_from_the_launch(editors):
    manifest = json.loads((editors / "vscode/package.json").read_text(encoding="utf-8"))
    declared = manifest["contributes"]["configuration"]["properties"]
    open_to_projects = {name for name, schema in declared.items() if schema["scope"] != "machine"}
    assert open_to_projects == {f"gec-lsp.{setting.name}" for setting in fields(Settings)}
    for name, keys in {"categories": Category, "severities": Category, "formats": FORMATS}.items():
        assert set(declared[f"gec-lsp.{name}"]["propertyNames"]["enum"]) == set(keys)
    # A default would override the project's own file.
    assert not any(declared[name]["default"] for name in open_to_projects)
