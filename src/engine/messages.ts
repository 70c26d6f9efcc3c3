/** Messages from the user to whichever role is working. Each is an immutable file, so a crash loses none. */
import { randomBytes } from "node:crypto";
import { basename, join } from "node:path";
import * as z from "zod/mini";
import { createExclusive } from "../system/atomic-file.ts";
import { entriesOf } from "../system/folder-entries.ts";
import { parseAs, readJson, toJson } from "../system/json-file.ts";
import type { AgentInvocation } from "./state.ts";
import type { WorkHost } from "./work.ts";

const Message = z.object({ by: z.string(), at: z.string(), text: z.string() });
export type Message = z.infer<typeof Message>;

/** Not `.json`, because the check after a turn takes any new JSON file in the run's folder for the agent's. */
const EXTENSION = ".message";
const POLL_MS = 200;

function folderOf(runFolder: string): string {
  return join(runFolder, "messages");
}

export function storeMessage(runFolder: string, runId: string, message: Message): void {
  const name = `${runId}-${Date.parse(message.at)}-${randomBytes(4).toString("hex")}${EXTENSION}`;
  createExclusive(join(folderOf(runFolder), name), toJson(message));
}

/**
 * The messages for one run of an agent program. A program that was cut short may not have stored its prompt, so a
 * message is repeated until an invocation that carried it has finished.
 */
export class Inbox {
  readonly names: string[];
  readonly #host: Pick<WorkHost, "folder" | "runId">;
  readonly #known: string[];
  readonly #texts: string[];

  constructor(host: Pick<WorkHost, "folder" | "runId">, earlier: readonly AgentInvocation[]) {
    this.#host = host;
    this.#known = this.#list();
    const heard = earlier.flatMap(({ ending, messages = [] }) => (ending?.kind === "finished" ? messages : []));
    this.names = this.#known.filter((name) => !heard.includes(name));
    this.#texts = this.names
      .map((name) => join(folderOf(host.folder), name))
      .map((path) => parseAs(Message, readJson(path), path).text);
  }

  /** Oldest first. */
  #list(): string[] {
    return entriesOf(folderOf(this.#host.folder))
      .map((path) => basename(path))
      .filter((name) => name.startsWith(this.#host.runId) && name.endsWith(EXTENSION))
      .sort();
  }

  /** Whether a message has arrived since this inbox was read. */
  get hasNew(): boolean {
    return this.#list().some((name) => !this.#known.includes(name));
  }

  addTo(prompt: string): string {
    if (this.#texts.length === 0) return prompt;
    const quoted = this.#texts.map((text) => `<message>\n${text}\n</message>`).join("\n\n");
    return `${prompt}\n\nThe user sends you this. Act on it if you have not yet, and then end your turn as you were told to.\n\n${quoted}`;
  }

  /** For the log. */
  notices(role: string): string[] {
    return this.#texts.map((text) => `The ${role} gets the message: ${text}`);
  }

  /** For a run that has ended. */
  get warnings(): string[] {
    return this.#texts.map((text) => `The run ended before any role got your message: ${text}`);
  }

  /** Runs `task`, and aborts its signal when a message arrives. Every agent program can be stopped and resumed. */
  async untilNew<T>(task: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const arrived = new AbortController();
    const timer = setInterval(() => this.hasNew && arrived.abort(), POLL_MS);
    return task(arrived.signal).finally(() => clearInterval(timer));
  }
}
