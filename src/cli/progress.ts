import type { Run, RunEvent, Workflow } from "../engine/index.ts";
import { capitalized, duration } from "../system/wording.ts";
import { ActivityReader, activityLines } from "./activity.ts";
import { eventLine } from "./event-lines.ts";
import { clip, printable, type Screen } from "./screen.ts";

const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 120;
/** Without a terminal, a long step still shows now and then that it is alive. */
const QUIET_MS = 60_000;

/** Shows a driven run: a line per step, and in a terminal what a role does and the running step's elapsed time. */
export class Progress {
  readonly #screen: Screen;
  readonly #workflow: Workflow;
  readonly #activity: ActivityReader;
  #heading: string | undefined;
  /** States of one phase that follow each other share a heading. */
  #phase: string | undefined;
  #running: { title: string; start: number; activity: string; timer: NodeJS.Timeout } | undefined;

  constructor(screen: Screen, { workflow, folder }: Run) {
    this.#activity = new ActivityReader(folder);
    this.#workflow = workflow;
    this.#screen = screen;
  }

  readonly onEvent = (event: RunEvent): void => {
    const { paint, isLive } = this.#screen;
    this.#printActivity();
    this.#activity.follow(event);
    if (event.type === "work-started") {
      const name = this.#workflow.phaseTitles?.[event.phase] ?? capitalized(event.phase);
      const isUnderWay = event.phase === this.#phase && event.attempt === 1;
      this.#phase = event.phase;
      if (!isUnderWay)
        this.#heading = `\n${paint("bold", name)}${event.attempt > 1 ? paint("dim", `  attempt ${event.attempt}`) : ""}`;
    } else if (event.type === "step-started") {
      this.#printHeading();
      this.stop();
      const timer = setInterval(() => this.#draw(), isLive ? FRAME_MS : QUIET_MS).unref();
      this.#running = { title: event.title, start: Date.now(), activity: "", timer };
    } else if (event.type === "step-progress" && this.#running) {
      this.#running.activity = event.activity;
    } else if (event.type === "step-ended" || event.type === "gate-opened") {
      this.stop();
    }
    if (event.type === "gate-opened") this.#phase = undefined;
    const line = eventLine(event, this.#screen);
    if (line === undefined) return;
    if (event.type !== "decided") this.#printHeading();
    this.#screen.print(line);
  };

  stop(): void {
    clearInterval(this.#running?.timer);
    this.#running = undefined;
    this.#screen.live("");
  }

  /** A heading waits for its first line, so that a state with nothing to show shows nothing. */
  #printHeading(): void {
    if (this.#heading) this.#screen.print(this.#heading);
    this.#heading = undefined;
  }

  #printActivity(): void {
    if (!this.#screen.isLive) return;
    for (const activity of this.#activity.read())
      for (const line of activityLines(activity, this.#screen)) this.#screen.print(line);
  }

  #draw(): void {
    if (!this.#running) return;
    this.#printActivity();
    const { paint, width, isLive } = this.#screen;
    const elapsed = Date.now() - this.#running.start;
    const time = elapsed < 10_000 ? `${Math.floor(elapsed / 1000)} s` : duration(elapsed / 1000);
    const title = clip(printable(this.#running.title), width - time.length - 7);
    const activity = clip(printable(this.#running.activity), width - title.length - time.length - 9).replace(/^…$/, "");
    const frame = FRAMES.charAt(Math.floor(elapsed / FRAME_MS) % FRAMES.length);
    if (isLive)
      this.#screen.live(`  ${paint("cyan", frame)} ${title}  ${paint("dim", `${time}${activity && `  ${activity}`}`)}`);
    else this.#screen.print(`  … ${title}  ${time}  ${activity}`.trimEnd());
  }
}
