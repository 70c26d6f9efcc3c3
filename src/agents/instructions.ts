import type { AgentTurn } from "../engine/index.ts";

function listed(items: readonly string[]): string {
  return items.map((item) => `\`${item}\``).join(", ");
}

function sandboxText({ sandbox: { writable, hosts } }: AgentTurn): string {
  const network = hosts.length > 0 ? `can reach only these hosts: ${listed(hosts)}` : "have no network";
  const writes = writable.length > 0 ? `${listed(writable)}, and ` : "";
  return `Your commands run in a sandbox. They can write only ${writes}a temporary folder, such as one from \`mktemp -d\`. They ${network}. Any command is allowed within these limits. If you need another host or folder, name it in your last message, and the user can allow it.`;
}

const NO_SANDBOX =
  "Your commands have no sandbox. You may run commands that only read, the project's build and tests, and what the user has allowed. Any other command is refused for now, and the user is asked about it after your turn.";

/** The role's standing instructions, followed by what its commands may do on this machine. */
export function instructionsOf(turn: AgentTurn, sandboxed: boolean): string {
  const always =
    "Never read secrets, push, change git's configuration, or remove files that are not yours and that no commit holds. Do not sign commits: Gatewright signs them if the user's configuration asks for that.";
  const parts = [turn.instructions, "# What you may do", sandboxed ? sandboxText(turn) : NO_SANDBOX, always];
  return parts.join("\n\n").trim();
}
