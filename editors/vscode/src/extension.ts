import * as vscode from "vscode";
import { LanguageClient, State } from "vscode-languageclient/node";

import { createClient, findServer } from "./client";
import { Status } from "./status";

const FIX_ALL = "source.fixAll.gec-lsp";
const SENSITIVITIES = [
  { label: "cautious", description: "Only what is very likely wrong" },
  { label: "balanced", description: "Few false alarms" },
  { label: "eager", description: "More findings, and more false alarms" },
];

let client: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const status = new Status();
  const log = vscode.window.createOutputChannel("gec-lsp", { log: true });
  // Restarts wait for each other, so that there is never more than one server.
  let starting = Promise.resolve();
  const restart = () => (starting = starting.then(() => start(status, log)));

  context.subscriptions.push(
    status,
    log,
    vscode.commands.registerCommand("gec-lsp.restart", restart),
    vscode.commands.registerCommand("gec-lsp.fixAll", fixAll),
    vscode.commands.registerCommand("gec-lsp.changeSensitivity", changeSensitivity),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration("gec-lsp.server")) void restart();
    }),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  const stopping = client;
  client = undefined;
  // A server that has crashed cannot be stopped, and need not be.
  await stopping?.dispose().catch(() => undefined);
}

async function start(status: Status, log: vscode.LogOutputChannel): Promise<void> {
  await deactivate();
  const server = await findServer();
  if (!server) {
    status.show(State.Stopped);
    void explainInstallation();
    return;
  }
  client = createClient(server, log);
  client.onDidChangeState((event) => status.show(event.newState));
  await client.start().catch(() => status.show(State.Stopped));
}

async function explainInstallation(): Promise<void> {
  const choice = await vscode.window.showErrorMessage(
    "The gec-lsp program was not found. Run “pipx install .” in a clone of the gec-lsp " +
      "repository, or put the program's full path in the setting gec-lsp.server.path.",
    "Open Setting",
    "Try Again",
  );
  if (choice === "Open Setting") {
    await vscode.commands.executeCommand("workbench.action.openSettings", "gec-lsp.server.path");
  } else if (choice === "Try Again") {
    await vscode.commands.executeCommand("gec-lsp.restart");
  }
}

async function fixAll(): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  if (!document) return;
  const version = document.version;
  const actions = await vscode.commands.executeCommand<vscode.CodeAction[]>(
    "vscode.executeCodeActionProvider",
    document.uri,
    new vscode.Range(0, 0, 0, 0),
    FIX_ALL,
  );
  const edit = actions.find((action) => action.kind?.value === FIX_ALL)?.edit;
  if (document.version !== version) {
    vscode.window.setStatusBarMessage("gec-lsp: the text changed, so nothing was fixed", 5000);
  } else if (edit) {
    await vscode.workspace.applyEdit(edit);
  } else {
    vscode.window.setStatusBarMessage("gec-lsp: there are no confident fixes", 5000);
  }
}

async function changeSensitivity(): Promise<void> {
  const unset = { label: "not set", description: "Follow the project's settings" };
  const choice = await vscode.window.showQuickPick([...SENSITIVITIES, unset], {
    title: "gec-lsp: sensitivity",
  });
  if (!choice) return;
  const document = vscode.window.activeTextEditor?.document;
  const settings = vscode.workspace.getConfiguration("gec-lsp", document);
  // Write where the present value comes from, or the change would have no effect.
  const present = settings.inspect("sensitivity");
  let target = vscode.ConfigurationTarget.Global;
  if (present?.workspaceValue) target = vscode.ConfigurationTarget.Workspace;
  if (present?.workspaceFolderValue) target = vscode.ConfigurationTarget.WorkspaceFolder;
  await settings.update("sensitivity", choice === unset ? undefined : choice.label, target);
}
