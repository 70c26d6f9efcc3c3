/** The one interface behind which every agent program runs. An adapter translates; the engine decides. */
import type { Readable, Writable } from "node:stream";
import type { Ending } from "../system/supervisor.ts";
import type { AllowList, Usage } from "./state.ts";

export interface Agent {
  /** As `--agent` takes it. */
  name: string;
  /**
   * Finds out which layers of least privilege work for this program on this machine. It makes no model request, and
   * reads no login.
   */
  inspect(): Promise<Inspection>;
  /**
   * Runs one prompt to its end. A problem with the program or its model is returned as an ending, and is not thrown.
   */
  run(turn: AgentTurn): Promise<AgentEnding>;
  /** Removes what the program itself left in these folders, when it was killed and `run` could not finish. */
  tidy?(folders: readonly string[]): Promise<void>;
}

export type Inspection =
  | { installed: false; advice: string }
  | {
      installed: true;
      version: string;
      /** Set when this version is too old to be used: a sentence that names the version needed. */
      outdated?: string | undefined;
      /**
       * One sentence for each layer of least privilege that is missing or incomplete here, with the fix if there is
       * one.
       */
      gaps: string[];
    };

export interface AgentTurn {
  prompt: string;
  /** What holds for the whole conversation. The adapter puts it where the program's compaction keeps it. */
  instructions: string;
  /** Whether the program may run the hooks and MCP servers that the repository's own files configure. */
  trustsProject: boolean;
  cwd: string;
  /** When absent, the program chooses. */
  model?: string | undefined;
  thinking?: string | undefined;
  /** The conversation to resume, and what it has used so far, for programs that report running totals. */
  conversation?: { id: string; usage: Usage } | undefined;
  /**
   * The remaining budget. It is for a program that reports its cost only at the end, but can stop itself at a limit.
   */
  dollarsLeft: number;
  sandbox: Sandbox;
  /** An empty folder of this turn's own, for files that configure the program. */
  scratchDir: string;
  /** What `start` adds to the environment, for a program that would not pass all of it on to its commands. */
  env: Record<string, string>;
  /** Starts a child in `cwd`, under the supervisor. The engine ends it and its descendants once `run` returns. */
  start(program: string, args: readonly string[], env?: Record<string, string>): Child;
  /** Call this before each tool call that the program lets us see. It never throws. */
  judge(call: ToolCall): Ruling;
  report(news: AgentNews): void;
  /** Cancels the turn. The adapter asks the program to stop, and after a short wait the engine ends it. */
  signal: AbortSignal;
}

export interface Child {
  stdin: Writable;
  stdout: Readable;
  exited: Promise<Ending>;
  /** The end of what it wrote to stderr. */
  stderr(): string;
}

/** Absolute paths, for the program's own OS sandbox. Its commands may also write a temporary folder. */
export interface Sandbox {
  /** Folders and files. `cwd` is writable only when it is listed. */
  writable: readonly string[];
  /** Exceptions below `writable`. */
  readOnly: readonly string[];
  /** Secrets that exist now. */
  unreadable: readonly string[];
  /** The only hosts that commands may reach. */
  hosts: readonly string[];
}

/** Paths may be relative to the turn's folder. */
export type ToolCall =
  | { kind: "shell"; command: string; cwd?: string | undefined; sandboxed: boolean }
  | { kind: "read"; path: string }
  | { kind: "write"; path: string }
  /** Any other tool that reaches beyond the conversation, such as an MCP tool, or a web fetch from `host`. */
  | { kind: "other"; tool: string; input: string; host?: string | undefined };

/** `reason` is written for the model. */
export type Ruling = { allowed: true } | { allowed: false; reason: string };

export type AgentNews =
  /** Reported as soon as the id is known. */
  | { type: "conversation"; id: string }
  /** What the user's own configuration of the program allows. It comes before the first tool call. */
  | { type: "allowed"; allowed: AllowList }
  /** What the model said, or one line on a tool call. */
  | { type: "activity"; kind: "message" | "tool"; text: string }
  /** All that this `run` has used so far. */
  | { type: "usage"; usage: Usage };

/** `unprotected`: the program did not confirm our hook or its sandbox. `unfinished`: the model refused, or was cut off. */
export type FailureCause = "auth" | "missing-program" | "crash" | "lost-conversation" | "unprotected" | "unfinished";

export type AgentEnding =
  /** `text` is the model's last message. */
  | { kind: "finished"; text: string }
  /** `until` is when the limit ends, in milliseconds since the epoch, if the program says so. */
  | { kind: "rate-limited"; until?: number | undefined; message: string }
  /** It stopped itself at `dollarsLeft`. */
  | { kind: "over-budget" }
  | { kind: "cancelled" }
  /** `message` has the program's own words, and what to do about them. */
  | { kind: "failed"; cause: FailureCause; message: string };
