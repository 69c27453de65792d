import * as vscode from "vscode";

import { Server } from "./server";

const LEVELS = {
  cautious: "Only what is very likely wrong",
  balanced: "Few false alarms",
  eager: "More findings, and more false alarms",
};

interface Choice extends vscode.QuickPickItem {
  level: string | undefined;
}

export async function changeSensitivity(server: Server): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  const settings = vscode.workspace.getConfiguration("gec-lsp", document);
  const own = settings.get<string>("sensitivity");
  const current = own || (server.starting ? "" : (await server.status(document))?.sensitivity);
  const choices: Choice[] = Object.entries(LEVELS).map(([level, description]) => ({
    level,
    label: `$(${level === current ? "check" : "blank"}) ${level}`,
    description: level === current ? `${description} (current)` : description,
  }));
  if (own) {
    const description = "Follow the project's settings";
    choices.push({ level: undefined, label: "$(blank) not set", description });
  }
  const choice = await pick(choices, current);
  if (!choice) return;
  // Write where the present value comes from, or the change would have no effect.
  const present = settings.inspect("sensitivity");
  let target = vscode.ConfigurationTarget.Global;
  if (present?.workspaceValue) target = vscode.ConfigurationTarget.Workspace;
  if (present?.workspaceFolderValue) target = vscode.ConfigurationTarget.WorkspaceFolder;
  await settings.update("sensitivity", choice.level, target);
}

function pick(choices: Choice[], current: unknown): Promise<Choice | undefined> {
  const picker = vscode.window.createQuickPick<Choice>();
  picker.title = "gec-lsp: sensitivity";
  picker.items = choices;
  picker.activeItems = choices.filter(({ level }) => level === current);
  picker.show();
  return new Promise<Choice | undefined>((resolve) => {
    picker.onDidAccept(() => resolve(picker.selectedItems[0]));
    picker.onDidHide(() => resolve(undefined));
  }).finally(() => picker.dispose());
}
