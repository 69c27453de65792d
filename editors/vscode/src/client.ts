import { ChildProcess, spawn } from "node:child_process";
import * as os from "node:os";
import * as path from "node:path";

import * as vscode from "vscode";
import { CloseAction, ErrorAction, LanguageClient } from "vscode-languageclient/node";
import type { InitializeParams } from "vscode-languageclient/node";
import which from "which";

import { settingsForServer } from "./settings";

/** The server knows which languages it reads. Other schemes are copies, such as git's. */
export const SELECTOR = ["file", "untitled", "vscode-notebook-cell", "vscode-scm"].map(
  (scheme) => ({ scheme }),
);

/** The server's full path. It never depends on the open folder, which may be a stranger's. */
export async function findServer(): Promise<string | undefined> {
  const home = os.homedir();
  const configured = vscode.workspace.getConfiguration("gec-lsp.server").get<string>("path");
  // A desktop session often lacks pipx's folder on its PATH.
  const folders = [...(process.env.PATH ?? "").split(path.delimiter), path.join(home, ".local/bin")];
  const wanted = (configured || "gec-lsp").replace(/^~(?=[\\/])/, () => home);
  const candidates =
    path.basename(wanted) === wanted
      ? folders.filter(path.isAbsolute).map((folder) => path.join(folder, wanted))
      : [path.resolve(home, wanted)];
  for (const candidate of candidates) {
    const found = await which(candidate, { nothrow: true });
    if (found) return found;
  }
  return undefined;
}

export function spawnServer(command: string): ChildProcess {
  const launch = vscode.workspace.getConfiguration("gec-lsp.server");
  const args = ["--stdio"];
  for (const name of ["model", "device"]) {
    const value = launch.get<string>(name);
    if (value) args.push(`--${name}=${value}`);
  }
  return spawn(command, args, { cwd: os.homedir(), windowsHide: true });
}

/** A client that only logs its failures and never restarts itself. `Server` deals with both. */
export class Client extends LanguageClient {
  constructor(server: ChildProcess, log: vscode.LogOutputChannel, onDiagnostics: () => void) {
    super("gec-lsp", "gec-lsp", async () => server, {
      documentSelector: SELECTOR,
      outputChannel: log,
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue }),
        closed: () => ({ action: CloseAction.DoNotRestart }),
      },
      middleware: {
        handleDiagnostics: (uri, diagnostics, next) => {
          next(uri, diagnostics);
          onDiagnostics();
        },
        workspace: {
          configuration: ({ items }) =>
            items.map(({ scopeUri }) =>
              settingsForServer(scopeUri ? vscode.Uri.parse(scopeUri) : undefined),
            ),
        },
      },
    });
  }

  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }

  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    // The extension reports a model that fails, so the server need not.
    params.capabilities.experimental = { gecLspStatus: true };
  }
}
