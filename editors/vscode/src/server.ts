import { ChildProcess } from "node:child_process";

import * as vscode from "vscode";
import { State } from "vscode-languageclient/node";

import { Client, findServer, spawnServer } from "./client";

const START_TIMEOUT_MS = 60_000;
const MOST_CRASHES = 3;

/** The answer to the request `gec-lsp/status`. */
export interface Status {
  modelError: string | null;
  notChecked: string | null;
  sensitivity: string | null;
  problems: string[];
  unread: string[];
}

/** Why no server is running. */
export interface Failure {
  message: string;
  setting: "gec-lsp.server" | "gec-lsp.server.path";
}

/** Keeps at most one server running. */
export class Server {
  starting = true;
  failure: Failure | undefined;

  private readonly changes = new vscode.EventEmitter<void>();
  /** Fires when the server starts, fails or publishes diagnostics. */
  readonly onDidChange = this.changes.event;

  private client: Client | undefined;
  private process: ChildProcess | undefined;
  private restarts = 0;
  private queue = Promise.resolve();

  constructor(private readonly log: vscode.LogOutputChannel) {}

  /** Of several restarts in a row, only the last is carried through. */
  restart(crashes = 0): Promise<void> {
    const number = ++this.restarts;
    const isLatest = () => number === this.restarts;
    if (this.starting) this.process?.kill();
    this.starting = true;
    this.changes.fire();
    return (this.queue = this.queue.then(async () => {
      await this.stop();
      const failure = isLatest() ? await this.start(crashes) : undefined;
      if (!isLatest()) return;
      if (failure) await this.stop();
      this.failure = failure;
      this.starting = !isLatest();
      this.changes.fire();
    }));
  }

  async stop(): Promise<void> {
    const { client, process } = this;
    this.client = this.process = undefined;
    // A server that has crashed cannot be stopped, and need not be.
    await client?.dispose().catch(() => undefined);
    process?.kill();
  }

  /** Waits while the server starts. Gives nothing if it has failed. */
  async running(): Promise<Client | undefined> {
    while (this.starting) await this.queue;
    return this.client;
  }

  /** Gives nothing if the server cannot say, as when the document changes meanwhile. */
  async status(document: vscode.TextDocument | undefined): Promise<Status | undefined> {
    const client = await this.running();
    return client && askStatus(client, document);
  }

  private async start(crashes: number): Promise<Failure | undefined> {
    if (crashes > MOST_CRASHES) {
      const message = "The server keeps stopping. The output channel “gec-lsp” has its log.";
      return { message, setting: "gec-lsp.server" };
    }
    const command = await findServer();
    if (!command) {
      const message =
        "The gec-lsp program was not found. Run “pipx install .” in a clone of the gec-lsp " +
        "repository, or put the program's full path in the setting gec-lsp.server.path.";
      return { message, setting: "gec-lsp.server.path" };
    }
    const client = await this.connect(command).catch((error) => this.log.error(String(error)));
    if (!client) {
      const message = `${command} did not start as a server. The output channel “gec-lsp” has its log.`;
      return { message, setting: "gec-lsp.server.path" };
    }
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Stopped && client === this.client) void this.restart(crashes + 1);
    });
    const error = (await askStatus(client, undefined))?.modelError;
    if (!error) return undefined;
    return { message: `The model cannot be loaded: ${error}`, setting: "gec-lsp.server" };
  }

  private async connect(command: string): Promise<Client> {
    const process = (this.process = spawnServer(command));
    const client = (this.client = new Client(process, this.log, () => this.changes.fire()));
    const ended = new Promise<never>((_, reject) => {
      process.on("error", reject);
      process.on("close", (code) => reject(new Error(`${command} ended with status ${code}`)));
    });
    const timer = setTimeout(() => process.kill(), START_TIMEOUT_MS);
    await Promise.race([client.start(), ended]).finally(() => clearTimeout(timer));
    return client;
  }
}

async function askStatus(
  client: Client,
  document: vscode.TextDocument | undefined,
): Promise<Status | undefined> {
  const uri = document ? client.code2ProtocolConverter.asUri(document.uri) : null;
  const answer = client.sendRequest<Status | null>("gec-lsp/status", { uri });
  return (await answer.catch(() => null)) ?? undefined;
}
