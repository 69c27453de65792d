import * as vscode from "vscode";

import { Server } from "./server";

/** VS Code would make a link, even to a command, of `[text](target)` in a path. */
export function plain(text: string): string {
  return text.replaceAll("](", "] (");
}

/** Shows one message while the server cannot run, and withdraws it when the server can. */
export function reportFailures(server: Server): vscode.Disposable {
  let shown: string | undefined;
  let withdraw = () => {};
  const listener = server.onDidChange(() => {
    const { failure } = server;
    if (failure?.message === shown) return;
    shown = failure?.message;
    withdraw();
    if (!failure) return;
    const query = encodeURIComponent(JSON.stringify([failure.setting]));
    const links =
      `[Open the settings](command:workbench.action.openSettings?${query}) or ` +
      "[try again](command:gec-lsp.restart).";
    const title = `gec-lsp is off. ${plain(failure.message)} ${links}`;
    const withdrawn = new Promise<void>((resolve) => (withdraw = resolve));
    // Only a progress notification can be taken back by the extension that showed it.
    const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
    void vscode.window.withProgress(options, (progress) => {
      progress.report({ increment: 100 });
      return withdrawn;
    });
  });
  return vscode.Disposable.from(listener, { dispose: () => withdraw() });
}
