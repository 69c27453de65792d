import * as vscode from "vscode";

/** VS Code makes titles from names in camel case. The server's names are those of its files. */
export function settingsForServer(scope: vscode.Uri | undefined): object {
  const settings = vscode.workspace.getConfiguration("gec-lsp", scope);
  // `server` and `trace` are the extension's own.
  const { server, trace, latexMacros, latex_macros, unknownWords, ...others } =
    vscode.workspace.getConfiguration(undefined, scope).get<Record<string, object>>("gec-lsp") ??
    {};
  // A checkbox that nobody has touched must not override the project's file.
  const set = settings.inspect("unknownWords");
  return {
    ...others,
    latex_macros: { ...latex_macros, ...latexMacros },
    unknown_words: set?.workspaceFolderValue ?? set?.workspaceValue ?? set?.globalValue,
  };
}
