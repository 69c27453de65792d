import * as vscode from "vscode";
import { ExecuteCommandRequest } from "vscode-languageclient/node";

import { Focus } from "./focus";
import { plain } from "./messages";
import { Server } from "./server";

/** The server makes the fixes, and tells the user how many, or why there were none. */
export async function fixAll(server: Server, focus: Focus): Promise<void> {
  const target = (await focus.document()) ?? vscode.window.activeNotebookEditor?.notebook;
  if (!target) return warn("Put the cursor in a text that can be edited first.");
  const options = { location: vscode.ProgressLocation.Window, title: "gec-lsp: fixing" };
  await vscode.window.withProgress(options, async () => {
    const client = await server.running();
    if (!client) return warn(`The server is off. ${server.failure?.message ?? ""}`);
    const uri = client.code2ProtocolConverter.asUri(target.uri);
    await client
      .sendRequest(ExecuteCommandRequest.type, { command: "gec-lsp.fixDocument", arguments: [uri] })
      .catch((error: Error) => warn(error.message));
  });
}

function warn(reason: string): void {
  void vscode.window.showWarningMessage(`gec-lsp: nothing was fixed. ${plain(reason)}`);
}
