import * as vscode from "vscode";

import { fixAll } from "./fixAll";
import { Focus } from "./focus";
import { reportFailures } from "./messages";
import { changeSensitivity } from "./sensitivity";
import { Server } from "./server";
import { StatusBar } from "./statusBar";

let stop: (() => Promise<void>) | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("gec-lsp", { log: true });
  const server = new Server(log);
  const statusBar = new StatusBar(server);
  const focus = new Focus();
  stop = () => server.stop();

  context.subscriptions.push(
    log,
    statusBar,
    focus,
    reportFailures(server),
    vscode.commands.registerCommand("gec-lsp.restart", () => server.restart()),
    vscode.commands.registerCommand("gec-lsp.fixAll", () => fixAll(server, focus)),
    vscode.commands.registerCommand("gec-lsp.changeSensitivity", () => changeSensitivity(server)),
    vscode.commands.registerCommand("gec-lsp.explainStatus", () => statusBar.explain()),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration("gec-lsp.server")) void server.restart();
    }),
  );
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await stop?.();
}
