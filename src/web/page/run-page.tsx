import { useState } from "hono/jsx/dom";
import { messageOf } from "../../system/errors.ts";
import type { Element } from "../parts/format.ts";
import { RunAside, RunHead } from "../parts/run-frame.tsx";
import type { DecisionBody, RunView } from "../views.ts";
import { type Address, hrefOf } from "./address.ts";
import { request, usePolled } from "./api.ts";
import { Abort, Gate } from "./gate.tsx";
import { Loaded } from "./loaded.tsx";
import { ChangesTab, ChartsTab, FilesTab, ReportTab, TimelineTab } from "./tabs.tsx";
import { dateAndTime } from "./time.ts";
import { Working } from "./working.tsx";

const TABS = { Report: ReportTab, Changes: ChangesTab, Charts: ChartsTab, Timeline: TimelineTab, Files: FilesTab };

/** Between a decision and the start of its driver, a run only appears to be paused. */
const STARTING = { standing: "working", badge: { text: "Starting", tone: "plain" } } satisfies Partial<RunView>;

function Tabs({ run, address }: { run: RunView; address: Address }): Element {
  const tabs = Object.entries(TABS).filter(([name]) => name !== "Report" || run.report !== undefined);
  const named = (wanted: string | undefined): (typeof tabs)[number] | undefined =>
    tabs.find(([name]) => name === wanted);
  const [current, Tab] = named(address.tab) ?? named("Report") ?? ["Timeline", TimelineTab];
  return (
    <div>
      <nav class="tabs" aria-label="Views of the run">
        {tabs.map(([name]) => (
          <a key={name} href={hrefOf({ run: run.id, tab: name })} aria-current={name === current ? "page" : undefined}>
            {name}
          </a>
        ))}
      </nav>
      <h2 class="unseen">{current}</h2>
      {/* Keyed by the gate, so that nothing of an earlier gate is ever shown beside a later one's buttons. */}
      <Tab key={`${current} ${run.gate}`} run={run} file={address.file} />
    </div>
  );
}

export function RunPage({ id, address }: { id: string; address: Address }): Element {
  const [refusal, setRefusal] = useState("");
  const [isBusy, setBusy] = useState(false);
  const view = usePolled<RunView>(`/${encodeURIComponent(id)}`, 1000, isBusy);
  const post = async (action: string, body: object): Promise<void> => {
    setBusy(true);
    setRefusal(await request(`/${id}/${action}`, body).then(() => "", messageOf));
    setBusy(false);
  };
  const decide = (body: DecisionBody): Promise<void> => post("decision", body);
  return (
    <Loaded<RunView>
      from={isBusy && view.data?.standing === "paused" ? { data: { ...view.data, ...STARTING } } : view}
      show={(run) => (
        <div>
          <RunHead run={run} time={dateAndTime}>
            {run.standing !== "ended" && (
              <Abort key={run.gate ?? ""} isBusy={isBusy} abort={() => decide({ verdict: "abort", gate: run.gate })} />
            )}
          </RunHead>
          <div class="columns">
            <div>
              <div role="alert">{refusal && <p class="banner refusal">{refusal}</p>}</div>
              <div>
                {run.open ? (
                  <Gate key={run.open.id} gate={run.open} state={run.state} isBusy={isBusy} decide={decide} />
                ) : (
                  run.standing !== "ended" && <Working run={run} isBusy={isBusy} resume={() => post("resume", {})} />
                )}
              </div>
              <Tabs run={run} address={address} />
            </div>
            <RunAside run={run} />
          </div>
        </div>
      )}
    />
  );
}
