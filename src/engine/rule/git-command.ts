/** Classifies a git command by its arguments. */
import type { Argument } from "./argument.ts";

export type GitEffect =
  { kind: "reads" | "edits files" | "commits"; dirs: Argument[] } | { kind: "denied"; reason: string };

const READS =
  `status diff log show blame annotate grep shortlog describe rev-parse rev-list ls-files ls-tree cat-file merge-base
  name-rev diff-tree diff-index diff-files show-ref for-each-ref check-ignore check-attr range-diff cherry version help`.split(
    /\s+/,
  );
const EDITS = ["add", "rm", "mv", "restore", "apply", "clean"];
const COMMITS = ["commit", "revert", "cherry-pick", "reset", "stash"];
/** These commands only read, as long as their arguments match the pattern. */
const LISTINGS: Record<string, RegExp> = {
  branch: /^((-[arv]+|--(all|remotes|list|show-current|verbose|no-color))( |$))*$/,
  tag: /^(-l|--list)?$/,
  remote: /^(-v)?$/,
  stash: /^(list|show)/,
  reflog: /^(?!expire|delete|drop|write|[$`{])/,
  worktree: /^list/,
};
const HARMLESS_SETTING = /^(user\.(name|email)|color\.\w+|core\.quotepath|commit\.gpgsign)=|^core\.pager=(cat)?$/i;
const HARMLESS_OPTION = /^(--no-pager|-P|--no-optional-locks|--literal-pathspecs|--version)$/;
/** Options that make a read-only command write a file or start a program. */
const ESCAPES = /^(--output|--op|--ext-diff|-O)/;

/** Anything not listed is denied, since it may move a branch or be an alias for a push. */
export function effectOfGit(args: readonly Argument[]): GitEffect {
  const rest = args.toReversed();
  const dirs: Argument[] = [];
  const denied = (reason: string): GitEffect => ({ kind: "denied", reason });
  while (rest.at(-1)?.text.startsWith("-")) {
    const option = rest.pop()?.text ?? "";
    const value = option === "-C" || option === "-c" ? rest.pop() : undefined;
    if (option === "-C" && value) dirs.push(value);
    else if (!HARMLESS_OPTION.test(option) && !HARMLESS_SETTING.test(value?.text ?? ""))
      return denied(`git's option ${option} changes its configuration`);
  }
  const [name = "version", ...words] = rest.reverse().map(({ text }) => text);
  if (name === "push" || name === "send-pack") return denied("only Gatewright pushes, and only when a person says so");
  const isListing = Object.hasOwn(LISTINGS, name) && LISTINGS[name]?.test(words.join(" "));
  if (READS.includes(name) || isListing)
    return words.some((word) => ESCAPES.test(word))
      ? denied("one of its options would write a file or start a program")
      : { kind: "reads", dirs };
  // With no path after `--`, checkout switches the branch.
  if (EDITS.includes(name) || (name === "checkout" && words.slice(0, -1).includes("--")))
    return { kind: "edits files", dirs };
  if (COMMITS.includes(name)) return { kind: "commits", dirs };
  return denied(`a role may not run git ${name}. To put a file back, use git restore`);
}
