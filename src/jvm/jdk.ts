import { execFile } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import * as z from "zod/mini";
import { entriesOf } from "../system/folder-entries.ts";
import { parseJavaLevel } from "./stack.ts";

export const Jdk = z.object({ home: z.string(), version: z.int() });
export type Jdk = z.infer<typeof Jdk>;

const SYSTEM_FOLDERS = ["/usr/lib/jvm", "/usr/java", "/opt/java", "/Library/Java/JavaVirtualMachines"];
const HOME_FOLDERS = [
  ".sdkman/candidates/java",
  ".jdks",
  ".asdf/installs/java",
  ".local/share/mise/installs/java",
  "Library/Java/JavaVirtualMachines",
];
const HOMEBREW_FOLDERS = ["/opt/homebrew/opt", "/usr/local/opt"];

/** Lists a folder that may hold JDKs. These folders are only guesses, so an unreadable one is not an error. */
function readable(folder: string): string[] {
  try {
    return entriesOf(folder);
  } catch {
    return [];
  }
}

function candidateHomes(env: NodeJS.ProcessEnv): string[] {
  const named = Object.entries(env).flatMap(([name, value]) => (/^JAVA_HOME_\d/.test(name) && value ? [value] : []));
  const onPath = (env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "javac"))
    .filter((javac) => existsSync(javac))
    .map((javac) => join(realpathSync(javac), "..", ".."));
  const installed = [...SYSTEM_FOLDERS, ...HOME_FOLDERS.map((folder) => join(homedir(), folder))].flatMap(readable);
  const brewed = HOMEBREW_FOLDERS.flatMap(readable).map((formula) => join(formula, "libexec/openjdk.jdk"));
  const homes = [...(env.JAVA_HOME ? [env.JAVA_HOME] : []), ...onPath, ...named, ...installed, ...brewed]
    .flatMap((home) => [join(home, "Contents/Home"), home])
    .filter((home) => existsSync(join(home, "bin/javac")));
  return [...new Set(homes.map((home) => realpathSync(home)))];
}

/** Runs the JDK at `home` to learn its version. A runtime without a compiler does not count as a JDK. */
export async function checkJdk(home: string): Promise<Jdk | undefined> {
  if (!existsSync(join(home, "bin/javac"))) return undefined;
  try {
    const args = ["-XshowSettings:properties", "-version"];
    const { stderr } = await promisify(execFile)(join(home, "bin/java"), args, { timeout: 30_000 });
    const version = parseJavaLevel(/java\.specification\.version = (\S+)/.exec(stderr)?.[1]);
    const runtime = /java\.home = (.+)/.exec(stderr)?.[1];
    // A launcher such as macOS's /usr/bin/java reports the JDK that it stands for; Java 8 reports its inner jre.
    return version && runtime ? { home: runtime.replace(/\/jre$/, ""), version } : undefined;
  } catch {
    return undefined;
  }
}

/** One working JDK per version, oldest first. If a version is installed twice, `JAVA_HOME` wins, then the `PATH`. */
export async function findJdks(env: NodeJS.ProcessEnv = process.env): Promise<Jdk[]> {
  const jdks = (await Promise.all(candidateHomes(env).map(checkJdk))).filter((jdk) => jdk !== undefined);
  return jdks
    .filter((jdk, index) => jdks.findIndex(({ version }) => version === jdk.version) === index)
    .sort((a, b) => a.version - b.version);
}
