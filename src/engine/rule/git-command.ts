/** Classifies a git command by its arguments. */
import { type Denial, FINAL } from "./paths.ts";

export interface GitEffect {
  kind: "reads" | "edits" | "commits" | "other";
  /** The values of `-C`. */
  dirs: string[];
  /** Why no role may do this to the project's repository. */
  denial?: Denial | undefined;
}

const READS =
  /^(status|diff(-\w+)?|log|show(-ref|-branch)?|blame|annotate|grep|shortlog|describe|rev-(parse|list)|ls-(files|tree)|cat-file|merge-(base|tree)|name-rev|for-each-ref|check-[\w-]+|range-diff|cherry|version|help|var|count-objects|verify-(commit|tag)|whatchanged)$/;
/** These commands only read when their arguments match. */
const LISTINGS = new Map([
  [
    "branch",
    /^((-[arv]+|--(all|remotes|verbose|no-color|(sort|format)=\S+))( |$))*($|--(list|show-current|(no-)?(contains|merged)|points-at)\b)/,
  ],
  ["tag", /^(--(sort|format)=\S+ ?)*($|(-l|-n\d*|--(list|contains|merged|points-at))( |$))/],
  [
    "config",
    /(^| )(--get[\w-]*|--list|-l)( |$)|^(get|list)( |$)|^(--(global|local|system|bool|int|path|show-\w+) )*\w\S*\.\S+$/,
  ],
  ["remote", /^(-v|--verbose)?$|^(get-url|show)( |$)/],
  ["stash", /^(list|show)( |$)/],
  ["reflog", /^(?!expire|delete|drop|write)/],
  ["worktree", /^list( |$)/],
  ["submodule", /^($|status|summary)/],
  ["symbolic-ref", /^((--short|--quiet|-q) )*[^-\s]+$/],
  ["clean", /(^| )(-\w*n\w*|--dry-run)( |$)/],
]);
/** Options that make a command that reads write a file or start a program. */
const ESCAPES = /^(--output|--op|--ext-diff|-O)/;
const GUARDED_SETTING = /^(alias\.|url\.|remote\.|include|core\.(hookspath|sshcommand|fsmonitor))/i;

const DENIED: [RegExp, Denial][] = [
  [/^(push|send-pack)\b/, { reason: "only Gatewright pushes, and only when a person says so", advice: FINAL }],
  [
    /^clean\b|^stash (drop|clear)\b|^stash\b.* (-a|--all)\b/,
    { reason: "it would destroy files or stashes that no commit holds", advice: "Remove your own files by name." },
  ],
  [
    /^(config|remote) /,
    { reason: "it changes git's configuration", advice: "For one command, use git -c NAME=VALUE." },
  ],
  [
    /^(switch|checkout(?!.* -- .)|rebase|merge|pull|branch|tag|worktree|symbolic-ref|update-ref|reflog|gc|prune|filter-\w+)( |$)/,
    {
      reason: "a role stays on its branch, and moves no other ref",
      advice: "To put a file back, use git restore. To see another commit, use git show or git archive.",
    },
  ],
];

export function effectOfGit(args: readonly string[]): GitEffect {
  const rest = args.toReversed();
  const dirs: string[] = [];
  let isPlain = true;
  while (rest.at(-1)?.startsWith("-")) {
    const option = rest.pop() ?? "";
    const value = /^(-C|-c|--git-dir|--work-tree)$/.test(option) ? (rest.pop() ?? "") : "";
    if (option === "-C") dirs.push(value);
    else if (option === "-c" && GUARDED_SETTING.test(value))
      return { kind: "other", dirs, denial: { reason: `it overrides git's setting ${value}`, advice: FINAL } };
    else
      isPlain &&=
        /^(--no-|-P$|--version$)/.test(option) ||
        /^(user\.|color\.|commit\.gpgsign=|core\.(quotepath=|pager=(cat)?$))/i.test(value);
  }
  const [name = "version", ...words] = rest.reverse();
  if (READS.test(name) || LISTINGS.get(name)?.test(words.join(" ")))
    return { kind: isPlain && !words.some((word) => ESCAPES.test(word)) ? "reads" : "other", dirs };
  const denial = DENIED.find(([pattern]) => pattern.test([name, ...words].join(" ")))?.[1];
  if (isPlain && /^(add|rm|mv|restore|apply|checkout)$/.test(name)) return { kind: "edits", dirs, denial };
  return { kind: /^(commit|revert|cherry-pick|reset|stash|am)$/.test(name) ? "commits" : "other", dirs, denial };
}
