import { type BehaviourChange, behaviourFault, simpleName } from "../../../behaviour/compare-behaviour.ts";
import type { Behaviour, Route } from "../../../behaviour/recorder.ts";
import type { Assessed } from "../../../jvm/assessed.ts";
import type { Migration } from "../../../migration/index.ts";
import { bullets, mono, plain, report, section, table } from "../../../system/markdown.ts";
import { count } from "../../../system/wording.ts";
import { changesWithEvidence, findingLine } from "./migration.ts";
import { notAssessed } from "./phrases.ts";

export function behaviourPhrase(before: Assessed<Behaviour>, change: BehaviourChange | undefined): string {
  if (!before.value || !change) return notAssessed(before.reason ?? "the build did not get as far as its tests");
  const fault = behaviourFault(change);
  if (fault) return `changed. ${plain(fault)}`;
  const { routes } = before.value;
  const kept =
    routes.length > 0 ? `all ${count(routes.length, "route")} and the auto-configurations` : "the auto-configurations";
  return `${kept} of the declared libraries are still there${change.accepted.length > 0 ? `, except for ${count(change.accepted.length, "accepted loss", "accepted losses")}` : ""}`;
}

export function behaviourReport(
  before: Assessed<Behaviour>,
  change: BehaviourChange | undefined,
  { changes, findings }: Migration,
): string {
  const routes = (list: readonly Route[] = []): string =>
    table(
      ["Route", "Handler"],
      list.map(({ route, handler }) => [mono(route), mono(handler)]),
    );
  const lost = change?.lostConfigurations ?? [];
  return report(
    "Behaviour",
    `**Behaviour check: ${behaviourPhrase(before, change)}.**`,
    before.value &&
      `This compares the application contexts that the project's own tests start (${before.value.contexts} at the start). Anything that no test loads is not checked. Nor are the answers to requests: ${mono("gatewright compare")} does that.`,
    change &&
      behaviourFault(change) &&
      `Fix the loss. If it is intended, name it in ${mono("MODERNIZATION_ACCEPT_LOST")} and retry with ${mono("--config")}.`,
    section("Lost routes", routes(change?.lostRoutes)),
    section(
      "Libraries that Boot no longer configures",
      table(
        ["Library", "Auto-configuration"],
        lost.flatMap(({ name, library }) => (library ? [[mono(library), mono(name)]] : [])),
      ),
    ),
    section("Accepted losses", bullets(change?.accepted.map(mono) ?? [])),
    section(
      "Configuration keys that were changed or set",
      changesWithEvidence(changes.filter(({ kind }) => kind === "key")),
    ),
    section("Unknown keys, changed defaults and other things to check", bullets(findings.map(findingLine))),
    section("New routes", routes(change?.newRoutes)),
    section(
      "Renamed auto-configurations",
      table(
        ["Before", "After"],
        change?.renamed.map(({ from, to }) => [mono(simpleName(from)), mono(simpleName(to))]) ?? [],
      ),
    ),
    section(
      "Other auto-configurations with no successor by name",
      bullets(lost.map(({ name, library }) => !library && mono(simpleName(name)))),
    ),
  );
}
