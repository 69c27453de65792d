"""The packaged extension in real VS Code: code-server on loopback, seen through Chromium.

With GEC_LSP_SCREENSHOTS set to a folder, the session saves pictures there, the manual's among them.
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

from gec_lsp.project.settings import Settings
from gec_lsp.prose import FORMATS

PATIENCE_S = 120
FIX_ALL = "gec-lsp: Make All Confident Fixes"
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
        {"cell_type": "markdown", "metadata": {}, "source": "We **definately** need more data."},
        {
            "cell_type": "code",
            "metadata": {},
            "outputs": [],
            "source": "# It is slow becuase the data is large.",
        },
    ],
}
USER_SETTINGS = {
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": True,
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
    (project / "table.csv").write_text("name,note\nAna,We recieve it.\n")
    subprocess.run([program("git"), "init", "--quiet"], cwd=project, check=True)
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


def open_file(page, name):
    page.keyboard.press("Control+p")
    pick(page, name, name)


def picture(page, name):
    if folder := os.environ.get("GEC_LSP_SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"))


def test_a_session_in_real_vs_code(page, project, user_settings):
    """Starting VS Code is slow, so each step goes on from the one before."""
    machine_settings = user_settings.parents[1] / "Machine/settings.json"
    expect(page.locator(".statusbar")).to_contain_text("Grammar: 4")
    page.keyboard.press("Control+b")
    read_and_fix_findings(page, project)
    change_the_settings(page, machine_settings)
    fix_a_commit_message(page)
    fix_all_just_after_a_restart(page)
    fix_a_notebook(page)
    open_a_file_that_is_not_checked(page)
    pick_a_sensitivity(page, user_settings)
    look_at_the_settings(page)


def read_and_fix_findings(page, project):
    text, status = page.locator(".view-lines").first, page.locator(".statusbar")
    go_to(page, "beleive")
    run_command(page, "Show or Focus Hover")
    hover = page.locator(".monaco-hover", has_text="Reason:")
    expect(hover).to_contain_text(re.compile(r"Corrected sentence:.*believe.*Confidence: \d", re.S))
    picture(page, "hover")
    page.keyboard.press("Escape")

    go_to(page, "recieve")
    open_quick_fixes(page, "recieve")
    picture(page, "screenshot")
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


def change_the_settings(page, settings):
    status, messages = page.locator(".statusbar"), page.locator(".notification-toast")
    old_name = {"gec-lsp.latex_macros": {"\\todo{}": "ignore"}, "gec-lsp.unknownWords": True}
    settings.write_text(json.dumps({"gec-lsp.categories": {"spelling": False}} | old_name))
    expect(status).to_contain_text("Grammar: 2")
    assert messages.filter(has_text="gec-lsp").count() == 0

    for name, value, told in (
        ("path", "~/absent", "pipx install"),
        ("path", "/bin/false", "did not start"),
        ("model", "/absent", "is missing"),
    ):
        settings.write_text(json.dumps({f"gec-lsp.server.{name}": value}))
        expect(messages.filter(has_text="gec-lsp")).to_contain_text([told])
        expect(messages.filter(has_text="gec-lsp")).to_have_count(1)
        expect(status).to_contain_text("Grammar: off")
    picture(page, "failure")
    run_command(page, FIX_ALL)
    expect(messages.filter(has_text="nothing was fixed")).to_contain_text("The server is off")
    settings.write_text("{}")
    expect(status).to_contain_text("Grammar: 3")
    assert messages.filter(has_text="gec-lsp is off").count() == 0
    run_command(page, "Notifications: Clear All Notifications")


def fix_a_commit_message(page):
    page.keyboard.press("Control+Shift+g")
    box = page.locator(".scm-editor")
    box.locator(".view-lines").click()
    page.keyboard.type("Let users recieve their mail")
    expect(box.locator(".squiggly-warning")).to_have_count(1)
    picture(page, "commit")
    run_command(page, FIX_ALL)
    expect(box).to_contain_text("receive their")
    expect(page.locator(".notifications-toasts")).to_contain_text("fixed 1 finding;")
    run_command(page, "Notifications: Clear All Notifications")
    page.keyboard.press("Control+b")


def fix_all_just_after_a_restart(page):
    text = page.locator(".editor-instance .view-lines")
    text.get_by_text("We beleive").click()
    (before,) = servers()
    run_command(page, "gec-lsp: Restart the Server")
    run_command(page, FIX_ALL)
    expect(text).to_contain_text("We believe that")
    expect(page.locator(".notification-toast", has_text="gec-lsp: fixed")).to_have_count(1)
    assert not before.is_running()
    picture(page, "fixed")
    run_command(page, "Notifications: Clear All Notifications")


def fix_a_notebook(page):
    open_file(page, "cells.ipynb")
    notebook = page.locator(".notebookOverlay")
    notebook.locator(".view-lines").get_by_text("slow").click()
    expect(notebook.locator(".squiggly-warning")).to_have_count(1)
    run_command(page, FIX_ALL)
    expect(notebook).to_contain_text("slow because the")
    expect(page.locator(".notifications-toasts")).to_contain_text("fixed 2 findings;")
    picture(page, "notebook")


def open_a_file_that_is_not_checked(page):
    open_file(page, "table.csv")
    page.locator(".statusbar").get_by_text("Grammar: not checked").click()
    expect(page.locator(".notifications-toasts")).to_contain_text("this type of file")
    picture(page, "not-checked")
    run_command(page, "Notifications: Clear All Notifications")


def pick_a_sensitivity(page, user_settings):
    run_command(page, "gec-lsp: Change the Sensitivity")
    current = page.locator(".quick-input-list .monaco-list-row", has_text="(current)")
    expect(current).to_contain_text("balanced")
    picture(page, "sensitivity")
    pick(page, "cautious", "cautious")
    wait_for(lambda: '"gec-lsp.sensitivity": "cautious"' in user_settings.read_text())


def look_at_the_settings(page):
    page.set_viewport_size({"width": 1100, "height": 900})
    run_command(page, "Preferences: Open User Settings")
    page.locator(".settings-editor .suggest-input-container").click()
    page.keyboard.insert_text("@id:gec-lsp.categories,gec-lsp.latexMacros,gec-lsp.latex_macros")
    titles = page.locator(".settings-editor .setting-item-label")
    expect(titles).to_have_text(["Categories", "Latex Macros"])
    categories = page.locator(".setting-item", has_text="Turns categories")
    categories.get_by_text("Add Item").click()
    expect(categories.locator("select").first).to_contain_text("word-order")
    picture(page, "settings")


def test_the_manifest_declares_every_setting_and_keeps_projects_from_the_launch(editors):
    manifest = json.loads((editors / "vscode/package.json").read_text(encoding="utf-8"))
    declared = manifest["contributes"]["configuration"]["properties"]
    open_to_projects = {name for name, schema in declared.items() if schema["scope"] != "machine"}
    as_in_files = {re.sub("[A-Z]", r"_\g<0>", name).lower() for name in open_to_projects}
    assert as_in_files == {f"gec-lsp.{setting.name}" for setting in fields(Settings)}
    for name in "gec-lsp.categories", "gec-lsp.severities":
        assert set(declared[name]["properties"]) == set(Settings().category_names)
    assert set(declared["gec-lsp.formats"]["propertyNames"]["enum"]) == set(FORMATS)
    # A default would override the project's own file.
    assert not any(declared[name]["default"] for name in open_to_projects)
