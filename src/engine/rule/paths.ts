/** What a role may read and write, by resolved path. */
import { lstatSync, readlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, isAbsolute, join, normalize, relative, resolve, sep } from "node:path";

/** Absolute, resolved paths of files and folders. */
export interface PathPermissions {
  /** The top of the git worktree that the role works in. */
  root: string;
  writes: readonly string[];
  /** Exceptions to `writes`. When a path is inside entries of both lists, the longer entry decides. */
  except: readonly string[];
  /** The user's own checkout, which may also be `root`. */
  checkout: string;
  gitDir: string;
  runFolder: string;
  /** Not paths but names: the files that the workflow protects in any folder. */
  protectedFiles: readonly string[];
}

const MAX_LINKS = 40;
const MAX_PATH = 4096;

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** Follows symbolic links as the kernel would, also to a file that is not there yet. */
export function resolvePath(from: string, path: string, links = { followed: 0 }): string {
  // The kernel refuses a longer path, but a tool may normalize it first.
  const short = path.length > MAX_PATH ? normalize(path) : path;
  if (short.length > MAX_PATH) return resolve(from, short);
  let current = isAbsolute(short) ? sep : from;
  for (const name of short.split(sep)) {
    if (name === "" || name === ".") continue;
    current = name === ".." ? dirname(current) : (current === sep ? sep : current + sep) + name;
    if (!isLink(current)) continue;
    if (++links.followed > MAX_LINKS) throw new Error(`${path} leads through too many links`);
    current = resolvePath(dirname(current), readlinkSync(current), links);
  }
  return current;
}

function isLink(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
  } catch {
    // Most words of a command are not paths, and some are too long for `lstat`.
    return false;
  }
}

/** Ignores letter case, as the file system does on macOS. */
export function isSecretName(path: string): boolean {
  const names = path.toLowerCase().split(sep);
  const name = names.at(-1) ?? "";
  return names.includes("secrets") || name.endsWith(".pem") || (/^\.env($|[.-])/.test(name) && name !== ".env.example");
}

/** Drops the folders above the repository, so that a project inside a folder named `secrets` still works. */
function pathInRepository(path: string, { root, checkout }: PathPermissions): string {
  if (isWithin(root, path)) return "";
  const top = [root, checkout].find((folder) => isWithin(path, folder));
  return top ? relative(top, path) : path;
}

function isGitControl(path: string, { gitDir }: PathPermissions): boolean {
  const inGitDir = isWithin(path, gitDir) ? join(".git", relative(gitDir, path)) : path;
  const inGit = /(?:^|\/)\.git(\/.*)/is.exec(inGitDir)?.[1] ?? "";
  return (
    /\/(hooks(\/|$)|config(\.worktree)?$)/i.test(inGit) ||
    /(^|\/)(\.gitconfig|\.git-credentials|\.config\/git\/config)$/i.test(path)
  );
}

/** Why the role may not read this, if it may not. */
export function readFault(path: string, permissions: PathPermissions): string | undefined {
  if (isSecretName(pathInRepository(path, permissions))) return `${path} may hold secrets`;
  return isGitControl(path, permissions) ? `${path} is git's own configuration` : undefined;
}

/** The names that no role may write: the engine's own settings files, and those that the workflow declares. */
export function protectedNames(workflowFiles: readonly string[]): string[] {
  return ["gatewright.json", ...workflowFiles, ".claude"];
}

/** Why no role may write this, whatever its scope. */
export function protectedFault(path: string, permissions: PathPermissions): string | undefined {
  const { root, runFolder, gitDir } = permissions;
  const isOwnFolder = isWithin(root, runFolder) && isWithin(path, root);
  if (isWithin(path, runFolder) && !isOwnFolder) return `${path} is part of the run's state`;
  if (isWithin(path, gitDir) || basename(path) === ".git") return `${path} belongs to git`;
  const names = pathInRepository(path, permissions).toLowerCase().split(sep);
  if (protectedNames(permissions.protectedFiles).some((name) => names.includes(name.toLowerCase())))
    return `${path} configures the workflow`;
  return readFault(path, permissions);
}

/** Why this role may not write this, if it may not. */
export function writeFault(path: string, permissions: PathPermissions): string | undefined {
  const { root, checkout, writes, except } = permissions;
  const longest = (entries: readonly string[]): number =>
    Math.max(0, ...entries.filter((entry) => isWithin(path, entry)).map(({ length }) => length));
  const isTemporary =
    /^\/dev\/(null|stdout|stderr|fd\/\d+)$|^\/proc\/\d+\/fd\//.test(path) ||
    [tmpdir(), "/tmp"].some((folder) => isWithin(dirname(path), resolvePath(sep, folder)));
  const isInRepository = [root, checkout].some((top) => isWithin(path, top) || isWithin(top, path));
  const isAllowed = longest(writes) > longest(except) || (isTemporary && !isInRepository);
  return protectedFault(path, permissions) ?? (isAllowed ? undefined : `${path} is outside what this role may change`);
}
