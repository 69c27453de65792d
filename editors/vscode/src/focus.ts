import * as vscode from "vscode";

const KIND = vscode.CodeActionKind.Empty.append("gec-lsp.focus");
const TIMEOUT_MS = 2000;

/**
 * Finds the text that the user is typing in.
 *
 * The Source Control box is never the active text editor, and no API says that it has the focus.
 * But VS Code asks for code actions in the editor that has it, so a provider learns which that is.
 */
export class Focus implements vscode.CodeActionProvider, vscode.Disposable {
  private found: (document: vscode.TextDocument | undefined) => void = () => {};
  private readonly registration = vscode.languages.registerCodeActionsProvider("*", this, {
    providedCodeActionKinds: [KIND],
  });

  /** Gives nothing if the focus is not in text that can be edited. */
  document(): Promise<vscode.TextDocument | undefined> {
    return new Promise((resolve) => {
      this.found = resolve;
      const request = { kind: KIND.value, apply: "first" };
      void vscode.commands.executeCommand("editor.action.codeAction", request);
      setTimeout(() => resolve(undefined), TIMEOUT_MS);
    });
  }

  provideCodeActions(
    document: vscode.TextDocument,
    _range: vscode.Range,
    { only }: vscode.CodeActionContext,
  ): vscode.CodeAction[] {
    if (only?.value !== KIND.value) return [];
    this.found(document);
    // This does nothing. With no action to apply, VS Code would say that there is none.
    return [new vscode.CodeAction("Make All Confident Fixes", KIND)];
  }

  dispose(): void {
    this.registration.dispose();
  }
}
