import * as vscode from "vscode";
import { State } from "vscode-languageclient/node";

/** The status bar item: the server's state, or the number of findings in the active editor. */
export class Status implements vscode.Disposable {
  private state = State.Starting;
  private readonly item = vscode.window.createStatusBarItem(
    "status",
    vscode.StatusBarAlignment.Right,
  );
  private readonly listeners = [
    vscode.languages.onDidChangeDiagnostics(() => this.show(this.state)),
    vscode.window.onDidChangeActiveTextEditor(() => this.show(this.state)),
  ];

  constructor() {
    this.item.name = "gec-lsp";
    this.show(this.state);
    this.item.show();
  }

  show(state: State): void {
    this.state = state;
    if (state === State.Running) {
      const uri = vscode.window.activeTextEditor?.document.uri;
      const diagnostics = uri ? vscode.languages.getDiagnostics(uri) : [];
      const count = diagnostics.filter((diagnostic) => diagnostic.source === "gec-lsp").length;
      this.item.text = count ? `$(book) Grammar: ${count}` : "$(book) Grammar";
      this.item.tooltip = "gec-lsp: click to change the sensitivity";
      this.item.command = "gec-lsp.changeSensitivity";
    } else {
      const starting = state === State.Starting;
      this.item.text = starting ? "$(sync~spin) Grammar" : "$(error) Grammar: off";
      this.item.tooltip = `gec-lsp is ${starting ? "starting" : "not running"}: click to restart`;
      this.item.command = "gec-lsp.restart";
    }
  }

  dispose(): void {
    vscode.Disposable.from(this.item, ...this.listeners).dispose();
  }
}
