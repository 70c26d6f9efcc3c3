import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { GivenFlag } from "../app/flags.ts";
import { WORKFLOWS } from "../app/workflows.ts";
import { findRuns, type Run, selectRun } from "../engine/index.ts";
import { InputError } from "../system/errors.ts";
import { isFolder } from "../system/folder-entries.ts";
import { typed } from "../system/wording.ts";
import { Screen } from "./screen.ts";

/** The options that the commands themselves read, as commander names them. A workflow's own are in `flags`. */
export interface Options {
  C?: string[];
  json?: boolean;
  yes?: boolean;
  debug?: boolean;
  detach?: boolean;
  run?: string;
  config?: string;
  budget?: string;
  set?: string[];
  gate?: string;
  reason?: string;
  resume?: boolean;
  follow?: boolean;
  jobs?: string;
  temporal?: string;
  store?: string;
  tokenBudget?: string;
  csv?: boolean;
  match?: string;
  state?: string;
  cause?: string;
  confirm?: string;
  port?: string;
}

/** One command as it was typed. */
export class Invocation {
  readonly options: Options;
  readonly flags: readonly GivenFlag[];
  readonly dir: string;
  /** Output for people. With `--json` it goes to stderr. */
  readonly screen: Screen;

  constructor(options: Options, flags: readonly GivenFlag[]) {
    const dir = resolve(...(options.C ?? []));
    if (!isFolder(dir)) throw new InputError(`-C names ${dir}, and there is no such folder.`);
    this.options = options;
    this.flags = flags;
    this.dir = realpathSync(dir);
    this.screen = new Screen(options.json ? process.stderr : process.stdout);
  }

  get run(): Run {
    return selectRun(WORKFLOWS, this.dir, this.options.run, this.options.gate);
  }

  /** Whether a person is there to be asked. */
  get isAttended(): boolean {
    return process.stdin.isTTY && this.screen.isLive && !this.options.json;
  }

  /** A command for the user to type next, which works from where they typed this one. */
  readonly command = (words: string): string =>
    this.options.C ? `gatewright -C ${typed(this.dir)} ${words}` : `gatewright ${words}`;

  /** The same, for one run. It adds `--run` when the folder has several runs. */
  commandOn(runId: string, words: string): string {
    return this.command(findRuns(WORKFLOWS, this.dir).length > 1 ? `${words} --run ${runId}` : words);
  }

  /** Prints `data` with `--json`, and the text otherwise. */
  output(data: unknown, text: () => string): void {
    if (this.options.json) process.stdout.write(`${JSON.stringify(data, null, 2)}\n`);
    else this.screen.print(text());
  }

  /** The same, for a text that has to be waited for. With `--json` it is never made. */
  async outputAsync(data: unknown, text: () => Promise<string>): Promise<void> {
    const made = this.options.json ? "" : await text();
    this.output(data, () => made);
  }
}
