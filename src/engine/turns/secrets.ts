/** Finds the secret files and folders that a sandbox has to hide. */
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import type { Git } from "../../system/git.ts";
import { hasSecretName } from "../rule/file-kinds.ts";
import { resolvePath } from "../rule/paths.ts";

const IN_HOME = [".ssh", ".gnupg", ".aws", ".azure", ".kube", ".config/gcloud", ".config/gh", ".git-credentials"];

/** `names` are relative to `root`, as git lists them. A link stands for the file that it points to. */
export function secretsAmong(names: readonly string[], root: string): string[] {
  return names.filter(hasSecretName).map((name) => resolvePath(root, name));
}

/**
 * The checkout's untracked secrets, and the user's signing keys and cloud logins. A tracked file stays visible, since
 * the build may need it.
 */
export async function findSecrets(checkout: Git): Promise<string[]> {
  const [names, key = ""] = await Promise.all([
    checkout.list(["ls-files", "-z", "--others", "--directory"]),
    checkout.ask(["config", "--path", "user.signingkey"]),
  ]);
  const own = [...IN_HOME.map((name) => join(homedir(), name)), process.env.GNUPGHOME ?? "", key.replace(/\.pub$/, "")];
  const existing = own.filter((path) => isAbsolute(path) && existsSync(path)).map((path) => resolvePath("/", path));
  const outermost = existing.filter((path) => !existing.some((other) => path.startsWith(`${other}/`)));
  return [...secretsAmong(names, checkout.dir), ...outermost];
}
