import * as vscode from "vscode";

import { SELECTOR } from "./client";
import { plain } from "./messages";
import { Server, Status } from "./server";

/** The server's state, or how the active editor's document has fared. */
export class StatusBar implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem(
    "status",
    vscode.StatusBarAlignment.Right,
  );
  private readonly listeners: vscode.Disposable[];
  private updates = 0;

  constructor(private readonly server: Server) {
    this.listeners = [
      server.onDidChange(() => this.update()),
      vscode.window.onDidChangeActiveTextEditor(() => this.update()),
    ];
    this.item.name = "gec-lsp";
    this.item.show();
  }

  /** Says what the tooltip says in a message, which a click asks for. */
  explain(): void {
    void vscode.window.showInformationMessage(plain(`gec-lsp: ${this.item.tooltip}`));
  }

  dispose(): void {
    vscode.Disposable.from(this.item, ...this.listeners).dispose();
  }

  private async update(): Promise<void> {
    const update = ++this.updates;
    const { starting, failure } = this.server;
    const document = vscode.window.activeTextEditor?.document;
    if (starting) {
      this.show("$(sync~spin) Grammar", ["gec-lsp is starting."], "restart");
    } else if (failure) {
      this.show("$(error) Grammar: off", [failure.message, "Click to try again."], "restart");
    } else if (document && !vscode.languages.match(SELECTOR, document)) {
      this.showUnchecked("it is not a file or a new buffer");
    } else {
      const status = await this.server.status(document);
      if (update === this.updates) this.showDocument(document, status);
    }
  }

  private showDocument(document: vscode.TextDocument | undefined, status?: Status): void {
    const problems = status?.problems ?? [];
    if (status?.notChecked) return this.showUnchecked(status.notChecked, problems);
    const diagnostics = document ? vscode.languages.getDiagnostics(document.uri) : [];
    const count = diagnostics.filter((diagnostic) => diagnostic.source === "gec-lsp").length;
    const text = `$(${problems.length ? "warning" : "book"}) Grammar${count ? `: ${count}` : ""}`;
    const present = status?.sensitivity ? `, which is ${status.sensitivity}` : "";
    const hint = `Click to change the sensitivity${present}.`;
    this.show(text, [...problems, ...(status?.unread ?? []), hint], "changeSensitivity");
  }

  private showUnchecked(reason: string, problems: string[] = []): void {
    const why = `This document is not checked, because ${reason}.`;
    this.show("$(circle-slash) Grammar: not checked", [why, ...problems], "explainStatus");
  }

  private show(text: string, tooltip: string[], command: string): void {
    this.item.text = text;
    this.item.tooltip = tooltip.join("\n\n");
    this.item.command = `gec-lsp.${command}`;
  }
}
