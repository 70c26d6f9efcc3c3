/** Turns a role's scope into the absolute paths and settings that each layer of least privilege needs. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Git } from "../../system/git.ts";
import type { Sandbox } from "../agent.ts";
import { isSecretName, isWithin, type PathPermissions, protectedNames, resolvePath } from "../rule/paths.ts";
import type { WorkHost } from "../work.ts";
import type { WatchedFolder } from "./folder-state.ts";
import { settingsOf } from "./git-state.ts";
import type { Scope } from "./turn-request.ts";

export interface ResolvedScope extends PathPermissions, WatchedFolder {
  cwd: string;
  scope: Scope;
}

export function resolveScope({ project, git, folder, protectedFiles }: WorkHost, scope: Scope): ResolvedScope {
  const own = scope.worktree?.own;
  const [root, cwd] = own ? [own.dir, own.projectDir] : [project.root, project.dir];
  const absolute = (paths: readonly string[] = []): string[] => paths.map((path) => resolvePath(cwd, path));
  const outputs = own?.outputDirs ?? [];
  const configuration = [root, cwd].flatMap((dir) => protectedNames(protectedFiles).map((name) => join(dir, name)));
  return {
    cwd,
    root,
    scope,
    git: own?.git ?? git.in(root),
    checkout: project.root,
    gitDir: project.commonDir,
    runFolder: folder,
    protectedFiles,
    writes: [...absolute(scope.writes), ...(scope.builds ? outputs : [])],
    except: absolute(scope.except),
    watched: [...new Set([...absolute(scope.watched), ...configuration])],
    outputs,
  };
}

/** Secrets that git does not track. A tracked one stays visible to the sandbox, since the build may need it. */
export async function untrackedSecrets(checkout: Git): Promise<string[]> {
  const names = await checkout.list(["ls-files", "-z", "--others", "--directory"]);
  return names.filter(isSecretName).map((name) => join(checkout.dir, name.replace(/\/$/, "")));
}

export async function sandboxOf(resolved: ResolvedScope, secrets: readonly string[]): Promise<Sandbox> {
  const { root, cwd, writes, except, gitDir, runFolder, protectedFiles, scope, git } = resolved;
  const gitDirs = scope.commits ? [gitDir, await git.run(["rev-parse", "--absolute-git-dir"])] : [];
  const readOnly = [
    ...except.filter((path) => !writes.some((written) => isWithin(written, path))),
    ...[root, cwd].flatMap((dir) => protectedNames(protectedFiles).map((name) => join(dir, name))),
    ...["hooks", "config", "gatewright"].map((name) => join(gitDir, name)),
    ...(isWithin(root, runFolder) ? ["state.json", "decisions"].map((name) => join(runFolder, name)) : [runFolder]),
  ];
  return {
    writable: [...new Set([...(scope.builds ? [root] : writes), ...gitDirs])],
    readOnly: [...new Set(readOnly)].filter((path) => existsSync(path)),
    unreadable: secrets.filter((path) => existsSync(path)),
  };
}

/**
 * Environment variables that make git itself refuse a push to the repository's remotes. This also works for an agent
 * program that never asks for permission.
 */
export async function pushBlocker({ git, gitDir }: ResolvedScope): Promise<Record<string, string>> {
  const urls = (await settingsOf(git, gitDir)).filter(({ key }) => /^remote\..*\.(push)?url$/.test(key));
  const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;
  const rewrites = urls.map(({ key, value }) => {
    const rule = key.endsWith(".pushurl") ? "insteadOf" : "pushInsteadOf";
    return quoted(`url.only-gatewright-pushes://.${rule}=${value}`);
  });
  const all = [process.env.GIT_CONFIG_PARAMETERS ?? "", ...rewrites].join(" ").trim();
  return all ? { GIT_CONFIG_PARAMETERS: all } : {};
}
