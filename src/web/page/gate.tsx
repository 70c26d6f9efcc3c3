/** The controls of each kind of gate. */
import { useLayoutEffect, useState } from "hono/jsx/dom";
import { capitalized } from "../../system/wording.ts";
import { type Element, stateLabel } from "../parts/format.ts";
import type { DecisionBody, GateView } from "../views.ts";

/** The buttons are disabled for this long, so that a click meant for the previous gate does not decide this one. */
const ARMING_MS = 700;

type Decide = (body: DecisionBody) => unknown;
type Props<Kind> = { gate: Extract<GateView, { kind: Kind }>; decide: Decide };

function typedIn({ target }: Event): string {
  return target instanceof HTMLTextAreaElement || target instanceof HTMLInputElement ? target.value : "";
}

function Writing({
  label,
  value,
  rows,
  set,
}: {
  label: string;
  value: string;
  rows: number;
  set: (text: string) => void;
}): Element {
  return (
    <label>
      {label}
      <textarea rows={rows} value={value} onInput={(event) => set(typedIn(event))} />
    </label>
  );
}

function Button({
  text,
  look,
  isOff,
  act,
}: {
  text: string;
  look?: string | undefined;
  isOff?: boolean;
  act: () => unknown;
}): Element {
  return (
    <button type="button" class={look} disabled={isOff ?? false} onClick={act}>
      {text}
    </button>
  );
}

function Settings({ gate, decide }: Props<"approval">): Element {
  const [typed, setTyped] = useState<Record<string, string>>({});
  const changed = gate.settings.flatMap(({ key, value }) =>
    typed[key] && typed[key] !== value ? [[key, typed[key]] as const] : [],
  );
  const text = `Changed: ${changed.map(([key]) => key).join(", ")}`;
  return (
    <div class="more">
      <div class="settings">
        {gate.settings.map(({ key, value }) => (
          <label key={key}>
            <code>{key}</code>
            <input
              type="text"
              value={typed[key] ?? value}
              onInput={(event) => setTyped({ ...typed, [key]: typedIn(event) })}
            />
          </label>
        ))}
      </div>
      <Button
        text="Write the report again with these"
        isOff={changed.length === 0}
        act={() => decide({ verdict: "reject", text, settings: Object.fromEntries(changed) })}
      />
    </div>
  );
}

function Approval({ gate, decide }: Props<"approval">): Element {
  const [more, setMore] = useState("");
  const [reason, setReason] = useState("");
  // Keep the draft that the person started from, so that an edit made elsewhere is noticed and not overwritten.
  const [draft, setDraft] = useState(gate.draft);
  const opener = (name: string): Element => (
    <button type="button" aria-expanded={String(more === name)} onClick={() => setMore(more === name ? "" : name)}>
      {name}
    </button>
  );
  return (
    <div>
      {gate.caution && <p>{`${capitalized(gate.caution)}.`}</p>}
      {draft && (
        <Writing
          label="The draft, which you may edit"
          rows={7}
          value={draft.text}
          set={(text) => setDraft({ ...draft, text })}
        />
      )}
      <div class="buttons">
        <Button text="Approve" look="primary" act={() => decide({ verdict: "approve", draft })} />
        {opener("Reject…")}
        {gate.choices.map((text) => (
          <Button text={capitalized(text)} act={() => decide({ verdict: "answer", text, draft })} />
        ))}
        {gate.settings.length > 0 && opener("Change a setting…")}
      </div>
      {more === "Reject…" && (
        <div class="more">
          <Writing label="Why? The work is done again with your reason." rows={3} value={reason} set={setReason} />
          <Button
            text="Reject with this reason"
            look="danger"
            isOff={!reason.trim()}
            act={() => decide({ verdict: "reject", text: reason })}
          />
        </div>
      )}
      {more === "Change a setting…" && <Settings gate={gate} decide={decide} />}
    </div>
  );
}

function Question({ gate, decide }: Props<"question">): Element {
  const [text, setText] = useState(gate.suggested ?? "");
  const label =
    gate.keywords.length > 0 ? `Your answer, with one of these words: ${gate.keywords.join(", ")}` : "Your answer";
  return (
    <div>
      <pre class="words">{gate.text}</pre>
      {gate.choices.length === 0 && <Writing label={label} rows={3} value={text} set={setText} />}
      <div class="buttons">
        {gate.choices.length === 0 && (
          <Button text="Answer" look="primary" isOff={!text.trim()} act={() => decide({ verdict: "answer", text })} />
        )}
        {gate.choices.map((choice) => (
          <Button
            text={capitalized(choice)}
            look={choice === gate.suggested ? "primary" : undefined}
            act={() => decide({ verdict: "answer", text: choice })}
          />
        ))}
      </div>
    </div>
  );
}

function Mitigation({ gate, decide }: Props<"mitigation">): Element {
  return (
    <div>
      <pre>{gate.error}</pre>
      <div class="buttons">
        <Button text="Retry" look="primary" act={() => decide({ verdict: "retry" })} />
      </div>
    </div>
  );
}

function titleOf(gate: GateView, state: string): string {
  if (gate.kind === "approval") return stateLabel(state);
  if (gate.kind === "mitigation") return `Failed in: ${stateLabel(gate.failedState)}`;
  return gate.from ? `The ${gate.from} asks` : "Gatewright asks";
}

export function Gate({
  gate,
  state,
  isBusy,
  decide,
}: {
  gate: GateView;
  state: string;
  isBusy: boolean;
  decide: Decide;
}): Element {
  const [isArmed, setArmed] = useState(false);
  useLayoutEffect(() => {
    const timer = setTimeout(() => setArmed(true), ARMING_MS);
    return () => clearTimeout(timer);
  }, []);
  const pinned: Decide = (body) => decide({ ...body, gate: gate.id });
  return (
    <fieldset
      class={`card gate ${gate.kind === "mitigation" ? "bad" : "warning"}`}
      disabled={isBusy || !isArmed}
      aria-labelledby="gate-title"
    >
      <div class="card-head">
        <h2 id="gate-title">{titleOf(gate, state)}</h2>
        <code class="muted">{gate.id}</code>
      </div>
      {gate.kind === "approval" && <Approval gate={gate} decide={pinned} />}
      {gate.kind === "question" && <Question gate={gate} decide={pinned} />}
      {gate.kind === "mitigation" && <Mitigation gate={gate} decide={pinned} />}
    </fieldset>
  );
}

export function Abort({ isBusy, abort }: { isBusy: boolean; abort: () => unknown }): Element {
  const confirmed = (): unknown =>
    confirm("Abort this run? It cannot be resumed. Its branches and reports are kept.") && abort();
  return <Button text="Abort the run…" isOff={isBusy} act={confirmed} />;
}
