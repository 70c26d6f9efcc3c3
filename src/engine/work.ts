import { join } from "node:path";
import * as z from "zod/mini";
import type { Git } from "../system/git.ts";
import { sha256 } from "../system/hash.ts";
import { parseAs } from "../system/json-file.ts";
import type { Supervisor } from "../system/supervisor.ts";
import { some } from "../system/wording.ts";
import type { Emit } from "./events.ts";
import type { AgentInvocation, Question, RunState, StepRecord } from "./state.ts";
import { phaseFile, readPhase, updatePhase } from "./store.ts";
import { describeSpending, invocationsOf, spendingOf } from "./turns/spending.ts";
import type { TurnRequest, TurnResult } from "./turns/turn-request.ts";
import { Suspension } from "./work-errors.ts";
import type { Project } from "./workflow.ts";
import type { Commit, Worktree } from "./worktree.ts";
import { openWorktree, type WorktreeHost, type WorktreeRequest, worktreeDir } from "./worktree-folder.ts";

export interface Step<T> {
  /** Names the step within its phase. It never depends on the order of calls. */
  id: string;
  /** Empty for bookkeeping that people need not see. */
  title: string;
  /** The result is stored as JSON. It is checked before it is stored, and again when it is read back. */
  result: z.ZodMiniType<T>;
  /** With inputs, a finished step is also reused by later entries, for as long as they stay the same. */
  inputs?: unknown;
  /** Whether a later entry may reuse this result. By default it may. */
  keep?: (result: T) => boolean;
  /** A few words for the step's line, and whether they describe a problem. */
  describe?: (result: T) => { note: string; problem?: boolean };
}

export type Progress = (activity: string) => void;

export interface WorkHost extends WorktreeHost {
  folder: string;
  state: RunState;
  supervisor: Supervisor;
  phases: readonly string[];
  /** The names of the files that the workflow protects from every role. */
  protectedFiles: readonly string[];
  /** The names of the workflow's own commands that answer a question. No role may run one. */
  answerCommands: readonly string[];
  snapshotFile: string;
  /** The worktrees that this entry has opened. */
  worktrees: Worktree[];
}

/** Checks the result as a resume would read it, after its trip through JSON. */
function requireStorable<T>({ id, result: schema }: Step<T>, result: T): void {
  const json: string | undefined = JSON.stringify(result);
  const [issue] = schema.safeParse(json === undefined ? undefined : JSON.parse(json)).error?.issues ?? [];
  if (issue) {
    const where = issue.path.join(".") || "top level";
    throw new Error(`The step "${id}" gave a result that does not fit its schema (${where}: ${issue.message})`);
  }
}

/** What the engine offers to one entry into a state. */
export class Work {
  readonly project: Project;
  readonly git: Git;
  readonly supervisor: Supervisor;
  readonly state: Readonly<RunState>;
  readonly runFolder: string;
  /** The phase's own folder. */
  readonly dir: string;
  readonly #host: WorkHost;
  readonly #phase: string;

  constructor(host: WorkHost, phase: string) {
    this.project = host.project;
    this.git = host.git;
    this.supervisor = host.supervisor;
    this.state = host.state;
    this.runFolder = host.folder;
    this.dir = join(host.folder, phase);
    this.#host = host;
    this.#phase = phase;
  }

  /** The same entry, with another phase's steps, outputs and folder. */
  in(phase: string): Work {
    const { phases } = this.#host;
    // Turns and budgets read only the table's phases, so work in any other would go uncounted.
    if (!phases.includes(phase)) throw new Error(`The workflow has no phase "${phase}". It has: ${phases.join(", ")}`);
    return new Work(this.#host, phase);
  }

  /** Runs a step, unless it has finished before. One that was cut short runs again, so it must be safe to repeat. */
  async step<T>(step: Step<T>, run: (progress: Progress) => Promise<T>): Promise<T> {
    const { folder, state } = this.#host;
    const emit: Emit = step.title ? this.#host.emit : () => undefined;
    const named = { phase: this.#phase, step: step.id, title: step.title };
    const inputs_sha256 = step.inputs === undefined ? undefined : sha256(JSON.stringify(step.inputs));
    const record = (value: StepRecord): void =>
      updatePhase(folder, this.#phase, ({ steps }) => {
        steps[step.id] = value;
      });

    const last = this.recordOf(step.id);
    if (last?.status === "finished" && last.inputs_sha256 === inputs_sha256) {
      const result = parseAs(step.result, last.result, phaseFile(folder, this.#phase));
      if (last.entry === state.entry) return result;
      if (inputs_sha256 && (step.keep?.(result) ?? true)) {
        record({ ...last, entry: state.entry });
        emit({ type: "step-ended", ...named, status: "reused", seconds: 0, ...step.describe?.(result) });
        return result;
      }
    }

    this.supervisor.signal.throwIfAborted();
    const started = { title: step.title, entry: state.entry, inputs_sha256, started_at: new Date().toISOString() };
    const start = performance.now();
    const elapsed = (): number => Math.round(performance.now() - start) / 1000;
    record({ ...started, status: "running" });
    emit({ type: "step-started", ...named });
    try {
      const result = await run((activity) => emit({ type: "step-progress", ...named, activity }));
      // Interrupted work may have mistaken the interruption for a result, which must not be stored.
      this.supervisor.signal.throwIfAborted();
      const deleted = this.#host.worktrees.find(({ isDeleted }) => isDeleted);
      if (deleted) throw new Error(`The worktree ${deleted.dir} was deleted while it was in use`);
      requireStorable(step, result);
      record({ ...started, status: "finished", seconds: elapsed(), result });
      emit({ type: "step-ended", ...named, status: "finished", seconds: elapsed(), ...step.describe?.(result) });
      return result;
    } catch (error) {
      if (!(error instanceof Suspension) && !this.supervisor.signal.aborted) {
        record({ ...started, status: "failed", seconds: elapsed() });
        emit({ type: "step-ended", ...named, status: "failed", seconds: elapsed() });
      }
      throw error;
    }
  }

  /** A step in which a role works. Like `ask`, it may throw a `Suspension`: do not catch that. */
  async turn(request: TurnRequest): Promise<TurnResult> {
    const { Turn } = await import("./turns/turn.ts");
    const { id, title } = request;
    const result = z.object({ text: z.string(), faults: z.array(z.string()) });
    const describe = ({ faults }: TurnResult): { note: string; problem: boolean } => ({
      note:
        faults.length > 0
          ? `failed, since it ${some(faults, 3)}`
          : `${describeSpending(spendingOf(this.invocations()))} so far`,
      problem: faults.length > 0,
    });
    return this.step({ id, title, result, describe }, (progress) =>
      new Turn(this, this.#host, this.#phase, request, progress).run(),
    );
  }

  /** Every run of an agent program in this run, oldest first. */
  invocations(): AgentInvocation[] {
    return invocationsOf(
      this.runFolder,
      this.#host.phases.map((phase) => readPhase(this.runFolder, phase)),
    );
  }

  recordOf(stepId: string): StepRecord | undefined {
    return readPhase(this.runFolder, this.#phase).steps[stepId];
  }

  /** A step that makes a commit, exactly once. Gives `null` when there was nothing to commit. */
  async commit(worktree: Worktree, id: string, commit: Commit): Promise<string | null> {
    if (!commit.allowEmpty && commit.tree === (await worktree.treeOf(commit.parent))) return null;
    const [subject = ""] = commit.message.split("\n");
    const describe = (made: string): { note: string } => ({ note: `${made.slice(0, 7)} ${subject}` });
    return this.step({ id, title: "Commit", result: z.string(), describe }, () =>
      worktree.commit(`${this.state.entry}/${id}`, commit),
    );
  }

  /** Returns the person's answer. Until there is one, it throws a `Suspension`: do not catch that. */
  ask(question: Question): string {
    const answer = this.state.answers[question.id];
    if (answer === undefined) throw new Suspension(question);
    return answer;
  }

  /** Says something once in an entry, however often its work starts again. */
  async tell(id: string, message: string): Promise<void> {
    await this.step({ id, title: "", result: z.string() }, async () => {
      this.#host.emit({ type: "notice", message });
      return message;
    });
  }

  warn(message: string): void {
    this.#host.emit({ type: "warning", message });
  }

  /** Reads the phase's outputs, which outlive its entries. */
  outputs<T>(schema: z.ZodMiniType<T>): T {
    return parseAs(schema, readPhase(this.runFolder, this.#phase).outputs, phaseFile(this.runFolder, this.#phase));
  }

  setOutputs(outputs: Record<string, unknown>): void {
    updatePhase(this.runFolder, this.#phase, (phase) => Object.assign(phase.outputs, outputs));
  }

  /** The phase's own worktree, in `<phase>/worktree`. */
  async worktree(request: WorktreeRequest): Promise<Worktree> {
    const worktree = await openWorktree(this.#host, worktreeDir(this.runFolder, this.#phase), request);
    this.#host.worktrees.push(worktree);
    return worktree;
  }
}
