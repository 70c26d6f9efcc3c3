/** Selects the repositories that a fleet command is about: it applies the filter, and has a person confirm the list. */
import type { Run } from "../../engine/index.ts";
import type { Fleet } from "../../fleet/fleet.ts";
import type { Member } from "../../fleet/list.ts";
import { type RepositoryStatus, repositoryStatus } from "../../fleet/repository-status.ts";
import { InputError } from "../../system/errors.ts";
import { sha256 } from "../../system/hash.ts";
import { matchesAny } from "../../system/wildcards.ts";
import { count } from "../../system/wording.ts";
import type { Invocation } from "../invocation.ts";
import { printable } from "../screen.ts";

export interface Listed {
  member: Member;
  run: Run;
  gate: string | undefined;
  /** What the person is deciding on. */
  subject: string;
}

export function matching(
  fleet: Fleet,
  { options: { match, state, cause } }: Invocation,
): { member: Member; row: RepositoryStatus }[] {
  return fleet.members
    .map((member) => ({ member, row: repositoryStatus(fleet, member) }))
    .filter(
      ({ member, row }) =>
        row.state !== undefined && (!match || [row.id, member.source].some((name) => matchesAny(name, [`*${match}*`]))),
    )
    .filter(({ row }) => !state || matchesAny(row.state ?? "", [`${state}*`]))
    .filter(
      ({ row }) =>
        !cause || [row.reason ?? "", row.cause ?? ""].some((text) => text.toLowerCase().includes(cause.toLowerCase())),
    );
}

/**
 * The token is a hash of exactly these gates, so a repeated command cannot decide gates that nobody saw. `--yes` does
 * not count as a confirmation.
 */
export async function isConfirmed(invocation: Invocation, action: string, listed: readonly Listed[]): Promise<boolean> {
  const { screen, options } = invocation;
  const token = sha256(JSON.stringify([action, listed.map(({ member, gate }) => [member.id, gate])])).slice(0, 8);
  const title = `${action} for ${count(listed.length, "repository", "repositories")}`;
  screen.print(printable(listed.map(({ member, subject }) => `  ${member.id}  ${subject}`).join("\n")));
  if (options.confirm === token) return true;
  if (options.confirm !== undefined)
    throw new InputError(
      `These are not the gates that ${options.confirm} was for. To confirm them: --confirm ${token}`,
    );
  if (invocation.isAttended) {
    const { pick } = await import("../prompts.ts");
    return (await pick(`${title}?`, { no: "No", yes: "Yes" }, new AbortController().signal)) === "yes";
  }
  const repositories = listed.map(({ member, gate }) => ({ id: member.id, gate }));
  invocation.output(
    { confirm: token, repositories },
    () => `\n${title}: type the command again with --confirm ${token}`,
  );
  return false;
}
