import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDiskFull } from "../system/disk.ts";
import { messageOf } from "../system/errors.ts";
import { Git } from "../system/git.ts";
import { sha256 } from "../system/hash.ts";
import { Supervisor } from "../system/supervisor.ts";
import { type DecisionRequest, decide } from "./decide.ts";
import { pendingDecision } from "./decision-files.ts";
import { appendEvent } from "./event-log.ts";
import type { EventBody, RunEvent } from "./events.ts";
import { Inbox } from "./messages.ts";
import { type Next, nextOf } from "./next.ts";
import { Notifier } from "./notify.ts";
import { snapshotFile, supervisorRecord } from "./run-lock.ts";
import type { Run } from "./runs.ts";
import type { Gate, RunState } from "./state.ts";
import { readPhase, requireRunFolder, updatePhase, writeState } from "./store.ts";
import { phasesOf, specOf } from "./table.ts";
import { afterDecision, afterWork, type Transition, type WorkEnding } from "./transition.ts";
import { Work } from "./work.ts";
import { causeOf, NeedsPerson, Suspension, WorkError } from "./work-errors.ts";
import type { Project, WorkResult } from "./workflow.ts";
import type { Worktree } from "./worktree.ts";
import { releaseWorktree, type WorktreeHost, worktreeDir } from "./worktree-folder.ts";

export interface DriveOptions {
  /** Aborting it pauses the run: child processes end, and a later driver continues. */
  signal: AbortSignal;
  onEvent: (event: RunEvent) => void;
  /** Called once this process holds the run, and has written its state. */
  onAttached?: () => void;
  /** Approve reports and take offered defaults, where a person is not required. */
  yes: boolean;
  /**
   * Shows a gate to a person. It returns when they have decided it through `decide`, or have left. `signal` is aborted
   * when someone decides it elsewhere. Without this callback, the driver stops at a gate.
   */
  attend?: ((next: Next, signal: AbortSignal) => Promise<void>) | undefined;
}

const POLL_MS = 200;

/** Does each state's work and waits at each gate, for as long as this process holds the run's lock. */
export class RunLoop {
  readonly #run: Run;
  readonly #project: Project;
  readonly #options: DriveOptions;
  readonly #notifier: Notifier;
  #state: RunState;
  /**
   * The last entry that was restarted because its worktree was deleted. Each entry is restarted only once, so that a
   * build which deletes its own worktree cannot loop.
   */
  #restartedEntry: number | undefined;

  constructor(run: Run, project: Project, options: DriveOptions, { state, events }: Transition) {
    this.#run = run;
    this.#project = project;
    this.#options = options;
    this.#notifier = new Notifier(run, (message) => this.emit({ type: "warning", message }));
    this.#state = state;
    this.#apply({ state: { ...state, driver_pid: process.pid }, events });
  }

  get state(): RunState {
    return this.#state;
  }

  /** Resolves once the commands that were started for this driver's events have ended. */
  get notified(): Promise<void> {
    return this.#notifier.done;
  }

  readonly emit = (body: EventBody): void => {
    const event = { at: new Date().toISOString(), ...body };
    if (body.type !== "step-progress") appendEvent(this.#run.folder, event);
    this.#options.onEvent(event);
    if (event.type === "run-ended" || (event.type === "gate-opened" && !this.#automaticDecision()))
      this.#notifier.notify(event, this.#state);
  };

  #apply({ state, events }: Transition): void {
    writeState(this.#run.folder, state);
    this.#state = state;
    for (const event of events) this.emit(event);
  }

  /** Goes on until the run is done, paused, or at a gate that nobody here decides. */
  async drive(): Promise<void> {
    const { folder, workflow } = this.#run;
    const interrupt = new AbortController();
    const signal = AbortSignal.any([this.#options.signal, interrupt.signal]);
    const supervisor = await Supervisor.start(supervisorRecord(this.#run, this.#project), signal);
    const git = new Git(this.#project.dir, supervisor.environment);
    const host = { project: this.#project, git, runId: this.#state.run_id, emit: this.emit };
    try {
      if (this.#state.outcome) await this.#releaseBranches(host);
      while (!this.#state.outcome) {
        requireRunFolder(folder);
        const decision = pendingDecision(folder, this.#state);
        if (decision) await this.#advance(host, afterDecision(workflow.table, this.#state, decision));
        else if (signal.aborted) break;
        else if (!this.#state.gate) await this.#untilDecided(interrupt, () => this.#work(host, supervisor));
        else if (!(await this.#attend(this.#state.gate))) break;
      }
    } finally {
      await supervisor.stop();
    }
    const paused = !this.#state.outcome && !this.#state.gate;
    this.#apply({ state: { ...this.#state, driver_pid: undefined }, events: paused ? [{ type: "paused" }] : [] });
  }

  async #releaseBranches(host: WorktreeHost): Promise<void> {
    const { folder, workflow } = this.#run;
    for (const phase of phasesOf(workflow.table)) await releaseWorktree(host, worktreeDir(folder, phase));
  }

  /** A run's branches are released before its end is stored, because nobody resumes an ended run to do it later. */
  async #advance(host: WorktreeHost, transition: Transition): Promise<void> {
    if (transition.state.outcome) await this.#releaseBranches(host);
    requireRunFolder(this.#run.folder);
    if (transition.state.outcome === "finished") this.#warnOfUnheardMessages();
    this.#apply(transition);
  }

  #warnOfUnheardMessages(): void {
    const { folder, workflow } = this.#run;
    const invocations = phasesOf(workflow.table).flatMap((phase) => readPhase(folder, phase).agent_invocations);
    for (const message of new Inbox({ folder, runId: this.#state.run_id }, invocations).warnings)
      this.emit({ type: "warning", message });
  }

  /** Runs `task`, and aborts `interrupt` as soon as any process records a decision. */
  async #untilDecided(interrupt: AbortController, task: () => Promise<void>): Promise<void> {
    const state = this.#state;
    let over = false;
    const watch = async (): Promise<void> => {
      while (!over) {
        requireRunFolder(this.#run.folder);
        if (pendingDecision(this.#run.folder, state)) return;
        await sleep(POLL_MS, undefined, { ref: false });
      }
    };
    // A damaged decision or a lost folder also interrupts, and the loop then reports it.
    const stop = (): void => (over ? undefined : interrupt.abort());
    watch().then(stop, stop);
    await task().finally(() => {
      over = true;
    });
  }

  /** What `--yes` decides at the open gate, if it may decide there. */
  #automaticDecision(): Pick<DecisionRequest, "verdict" | "text"> | undefined {
    const gate = this.#options.yes ? this.#state.gate : undefined;
    if (gate?.kind === "approval" && !gate.review.needs_person) return { verdict: "approve" };
    const text = gate?.kind === "question" ? gate.question.default : undefined;
    return text === undefined ? undefined : { verdict: "answer", text };
  }

  async #attend(gate: Gate): Promise<boolean> {
    const { yes, attend, signal } = this.#options;
    const automatic = { gate: gate.id, automatic: true, settings: { flags: {}, env: {} } };
    const decided = (): boolean => pendingDecision(this.#run.folder, this.#state) !== undefined;
    const unlessDecided = (error: unknown): void => {
      if (!decided()) throw error;
    };
    const decision = this.#automaticDecision();
    if (decision) {
      await decide(this.#run, { ...decision, ...automatic }).catch(unlessDecided);
    } else {
      if (yes && gate.kind === "approval") {
        this.emit({ type: "warning", message: `--yes does not approve this: ${gate.review.needs_person}` });
      }
      const elsewhere = new AbortController();
      const next = nextOf(this.#state, this.#run.folder);
      if (attend) await this.#untilDecided(elsewhere, () => attend(next, AbortSignal.any([signal, elsewhere.signal])));
    }
    return decided();
  }

  async #work(host: WorktreeHost, supervisor: Supervisor): Promise<void> {
    const { folder, workflow } = this.#run;
    const state = this.#state;
    const spec = specOf(workflow.table, state.current_state);
    const work = (await workflow.load()).work[state.current_state];
    if (spec.kind !== "work" || !work) throw new Error(`The workflow has no work for ${state.current_state}`);
    const { phase } = spec;
    this.emit({ type: "work-started", phase, state: state.current_state, attempt: state.attempt });
    const worktrees: Worktree[] = [];
    let transition: Transition;
    try {
      const run = {
        folder,
        state,
        phases: phasesOf(workflow.table),
        protectedFiles: workflow.protectedFiles ?? [],
        answerCommands: workflow.command.answerCommands?.map(({ name }) => name) ?? [],
        snapshotFile: snapshotFile(this.#run, this.#project),
      };
      const result = await work(new Work({ ...host, ...run, supervisor, worktrees }, phase));
      transition = afterWork(workflow.table, state, endingOf(result, folder));
    } catch (error) {
      // Ctrl-C also reaches our git child processes, and their failure can arrive just before our own signal does.
      await sleep(20);
      if (supervisor.signal.aborted) return;
      requireRunFolder(folder);
      if (isDiskFull(error)) throw error;
      if (worktrees.some(({ isDeleted }) => isDeleted) && this.#restartedEntry !== state.entry) {
        this.#restartedEntry = state.entry;
        return this.emit({
          type: "warning",
          message: "A worktree was deleted while it was in use, so it is made again.",
        });
      }
      if (error instanceof Suspension) {
        transition = afterWork(workflow.table, state, { kind: "question", question: error.question });
      } else {
        const message = messageOf(error);
        updatePhase(folder, phase, ({ errors }) =>
          errors.push({ at: new Date().toISOString(), entry: state.entry, message }),
        );
        this.emit({ type: "work-failed", phase, error: message });
        transition = afterWork(workflow.table, state, {
          kind: "failed",
          error: message,
          cause: causeOf(workflow, error instanceof WorkError ? error.summary : message),
          needsPerson: error instanceof NeedsPerson,
        });
      }
    }
    if (!pendingDecision(folder, state)) await this.#advance(host, transition);
  }
}

function endingOf({ outcome, report: path, review, draft: draftPath }: WorkResult, folder: string): WorkEnding {
  if (!path) return { kind: "outcome", outcome };
  const report = relative(folder, path);
  const draft = draftPath && relative(folder, draftPath);
  const shown = { report, draft, report_sha256: sha256(readFileSync(path)) };
  return {
    kind: "outcome",
    outcome,
    report,
    draft,
    review: review && { ...shown, tree: review.tree, branch: review.branch, needs_person: review.needsPerson },
  };
}
