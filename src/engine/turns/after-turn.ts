/** The third layer of least privilege: compares what changed during a turn with the role's scope. */
import { randomBytes } from "node:crypto";
import { mkdirSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeJson } from "../../system/json-file.ts";
import { writeDenial } from "../rule/paths.ts";
import type { WorkHost } from "../work.ts";
import { differences, type FolderState, readFolderState } from "./folder-state.ts";
import type { ResolvedScope } from "./resolved-scope.ts";
import type { TurnSnapshot } from "./turn-snapshot.ts";

const DETACHED = "(detached)";
/**
 * The user's own Claude Code writes this file when they allow a tool permanently. They may do that while a role works.
 */
const OWN_SESSION_FILE = ".claude/settings.local.json";
const MAX_FAULTS = 50;

interface Change {
  host: WorkHost;
  resolved: ResolvedScope;
  before: FolderState;
  after: FolderState;
}

function isUserEdit(path: string, before: FolderState, after: FolderState): boolean {
  const rest = before.withoutUserLines?.[path];
  return rest !== undefined && rest === after.withoutUserLines?.[path];
}

/** The user may add a remote, or fill a submodule, while a role works. A person sees the remote before any push. */
function controlFaults({ before, after }: Change): string[] {
  const isUsers = (name: string): boolean =>
    !(name in before.control) &&
    /^git's setting (remote\..+\.(url|fetch|gh-resolved)|submodule\..+\.(url|active))$/.test(name);
  return differences(before.control, after.control).flatMap((name) => (isUsers(name) ? [] : `changed ${name}`));
}

async function fileFaults({ resolved, before, after }: Change): Promise<string[]> {
  const { git, root } = resolved;
  const committed =
    before.head === after.head ? [] : await git.list(["diff-tree", "-r", "-z", "--name-only", before.head, after.head]);
  return [...new Set([...differences(before.files, after.files), ...committed])]
    .filter((path) => resolved.scope.worktree || !path.endsWith(OWN_SESSION_FILE))
    .filter((path) => !isUserEdit(path, before, after))
    .filter((path) => writeDenial(join(root, path), resolved))
    .map((path) => `changed ${path}`);
}

function headFaults({ resolved, before, after }: Change): string[] {
  if (before.branch !== after.branch) return [`left the branch ${before.branch} for ${after.branch}`];
  return before.head === after.head || resolved.scope.commits ? [] : ["made or undid a commit"];
}

/**
 * Only the run's own refs count, since the user may be working on any other branch. A new ref under `refs/gatewright/`
 * does not count either: the engine saves work there after a crash.
 */
function movedRefs({ host, before, after }: Change): string[] {
  return differences(before.refs, after.refs)
    .filter(
      (ref) => ref.includes(host.runId) && !ref.startsWith("refs/remotes/") && ref !== `refs/heads/${before.branch}`,
    )
    .filter((ref) => ref in before.refs || !ref.startsWith("refs/gatewright/"));
}

/** The reflog shows whether a ref moved by a push or a fetch. The commit shows whether the role or the user pushed. */
async function pushFaults({ resolved: { git }, before, after }: Change): Promise<string[]> {
  const faults: string[] = [];
  for (const ref of differences(before.refs, after.refs).filter((each) => each.startsWith("refs/remotes/"))) {
    const isOwn = after.refs[ref] === after.head || ref.endsWith(`/${before.branch}`);
    if (isOwn && (await git.ask(["reflog", "-1", "--format=%gs", ref])) === "update by push")
      faults.push(`pushed to ${ref.slice("refs/remotes/".length)}`);
  }
  return faults;
}

/** Keeps what the role left in the user's own checkout, without touching that checkout or its index. */
async function saveCheckout({ host, resolved: { git, root }, before, after }: Change, scratch: string): Promise<void> {
  const isKept = (path: string): boolean => !after.ignored.some((ignored) => path.startsWith(ignored));
  const changed = differences(before.files, after.files).filter(isKept);
  const tree = await git.treeWith(after.head, changed, join(scratch, "saved.index"));
  const env = await git.identity();
  const message = "Saved by Gatewright after a turn left its scope";
  const commit = await git.run(["commit-tree", "--no-gpg-sign", "-p", after.head, "-m", message, tree], { env });
  const ref = `refs/gatewright/${host.runId}/saved-${randomBytes(4).toString("hex")}`;
  await git.run(["update-ref", ref, commit]);
  host.emit({ type: "work-saved", ref, folder: root });
}

async function undo(change: Change, scratch: string): Promise<void> {
  const { resolved, before, after } = change;
  const { git, scope } = resolved;
  if (!scope.worktree) return saveCheckout(change, scratch);
  const { own, tree } = scope.worktree;
  await git.run(["update-ref", "--no-deref", "HEAD", after.head]);
  if (after.head !== before.head) await own.save(after.head);
  await own.moveTo(before.head);
  await own.checkout(tree);
  const branch = before.branch === DETACHED ? [] : [`refs/heads/${before.branch}`];
  for (const ref of [...movedRefs(change), ...branch]) {
    const commit = before.refs[ref];
    if (commit) await git.run(["update-ref", ref, commit]);
  }
  for (const ref of branch) await git.run(["symbolic-ref", "HEAD", ref]);
}

/** A new ignored file would be in no commit, so it must not affect the builds that verify a commit. */
function moveIgnoredFilesAside({ resolved, before, after }: Change, scratch: string): void {
  for (const path of after.ignored.filter((each) => !before.ignored.includes(each))) {
    const aside = join(scratch, "ignored", path);
    mkdirSync(dirname(aside), { recursive: true });
    renameSync(join(resolved.root, path), aside);
  }
}

/**
 * Returns what the role did outside its scope. Those changes are saved, and are undone only in the engine's own
 * worktrees.
 */
export async function checkTurn(host: WorkHost, resolved: ResolvedScope, snapshot: TurnSnapshot): Promise<string[]> {
  const change = { host, resolved, before: snapshot.baseline, after: await readFolderState(resolved, host.folder) };
  const faults = snapshot.faults ?? [
    ...snapshot.tampered.map((name) => `changed the run's ${name}`),
    ...headFaults(change),
    ...movedRefs(change).map((ref) => `moved ${ref}`),
    ...(await pushFaults(change)),
    ...controlFaults(change),
    ...(await fileFaults(change)),
  ];
  for (const path of differences(change.before.files, change.after.files))
    if (isUserEdit(path, change.before, change.after))
      host.emit({ type: "warning", message: `${path} was edited during the turn. Check it if that was not you.` });
  const scratch = join(host.folder, snapshot.folder);
  if (resolved.scope.worktree) moveIgnoredFilesAside(change, scratch);
  if (faults.length > 0) {
    writeJson(host.snapshotFile, { ...snapshot, faults });
    await undo(change, scratch);
  }
  return faults.length > MAX_FAULTS ? [...faults.slice(0, MAX_FAULTS), `${faults.length - MAX_FAULTS} more`] : faults;
}
