import * as os from "node:os";
import * as path from "node:path";

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import which from "which";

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

export function createClient(command: string, log: vscode.LogOutputChannel): LanguageClient {
  const launch = vscode.workspace.getConfiguration("gec-lsp.server");
  const args = ["--stdio"];
  for (const name of ["model", "device"]) {
    const value = launch.get<string>(name);
    if (value) args.push(`--${name}=${value}`);
  }
  return new LanguageClient(
    "gec-lsp",
    "gec-lsp",
    { command, args, options: { cwd: os.homedir() } },
    {
      // The server knows which languages it reads. Other schemes are copies, such as git's.
      documentSelector: ["file", "untitled", "vscode-notebook-cell"].map((scheme) => ({ scheme })),
      outputChannel: log,
      middleware: {
        workspace: {
          // These two groups of settings are the extension's own.
          configuration: async (params, token, next) => {
            const sections = await next(params, token);
            if (!Array.isArray(sections)) return sections;
            return sections.map((section) => ({ ...section, server: undefined, trace: undefined }));
          },
        },
      },
    },
  );
}
