/** Looks at the built jars and wars, and checks what the project's Dockerfiles and scripts expect of them. */

import { closeSync, openSync, readSync } from "node:fs";
import { dirname, join } from "node:path";
import { assess } from "../jvm/assessed.ts";
import type { RunnerSetup } from "../jvm/build/build-runner.ts";
import { BuildError } from "../jvm/build/failure.ts";
import { folderOf, type Module } from "../jvm/build/module.ts";
import { runJdkTool } from "../jvm/build/run-program.ts";
import { artifactOf } from "../jvm/coordinates.ts";
import { listZip, readZipEntry } from "../jvm/jars/zip.ts";
import { outputFiles } from "../jvm/results/build-output.ts";
import { LIMITS, readWithin } from "../system/limits.ts";
import { LAUNCH_PREFIX, type Observation } from "./observation.ts";

const WEB_SERVER = /\/lib(?:-provided)?\/(tomcat-embed-core|jetty-server|undertow-core|reactor-netty)-[^/]*\.jar$/;
const LIBRARY = /^(?:BOOT|WEB)-INF\/lib\/(.+?)-\d[^/]*\.jar$/;
const LAUNCH_FILE = /(^|\/)((Docker|Container)file[\w.-]*|[\w.-]+\.dockerfile|Procfile|[^/]+\.sh)$/i;

interface Archive {
  path: string;
  entries: string[];
  manifest: string;
  isScript: boolean;
}

function openArchive(path: string): Archive {
  const entries = listZip(path);
  const [start, descriptor] = [Buffer.alloc(2), openSync(path, "r")];
  readSync(descriptor, start);
  closeSync(descriptor);
  const entry = entries.get("META-INF/MANIFEST.MF");
  const manifest = entry
    ? readZipEntry(path, entry)
        .toString()
        .replace(/\r?\n /g, "")
    : "";
  return { path, entries: [...entries.keys()], manifest, isScript: start.toString() === "#!" };
}

function hasClass({ entries }: Archive, name: string): boolean {
  return entries.includes(`${name.replaceAll(".", "/")}.class`);
}

function contentsOf(archive: Archive): Record<string, string> {
  const { entries, manifest, isScript } = archive;
  const servers = new Set(entries.flatMap((entry) => WEB_SERVER.exec(entry)?.[1] ?? []));
  const launcher = /^Main-Class: (\S+)/m.exec(manifest)?.[1];
  return {
    ...(servers.size > 0 && { "web server": "present", "kind of web server": [...servers].sort().join(", ") }),
    ...(launcher && hasClass(archive, launcher) && { launcher: "present" }),
    ...(isScript && { "launch script": "present" }),
    ...Object.fromEntries(
      entries.flatMap((entry) => LIBRARY.exec(entry)?.[1] ?? []).map((name) => [`library ${name}`, "present"]),
    ),
  };
}

async function javaAccepts(setup: RunnerSetup, args: readonly string[]): Promise<boolean> {
  try {
    await runJdkTool({ ...setup, timeoutSeconds: 60 }, "java", "package-check", args);
    return true;
  } catch (error) {
    if (error instanceof BuildError && error.failure.kind !== "timeout") return false;
    throw error;
  }
}

/** Each thing that a launch file names, with whether it works on this JDK and in one of these archives. */
async function checkLaunchFile(
  setup: RunnerSetup,
  archives: readonly Archive[],
  text: string,
): Promise<Record<string, string>> {
  const code = text.replace(/^\s*#.*/gm, "");
  const named = (pattern: RegExp): Set<string> => new Set(code.match(pattern));
  const result = (works: boolean): string => (works ? "works" : "fails");
  const parts: Record<string, string> = {};
  for (const name of named(/org\.springframework\.boot\.loader\.[\w.]*Launcher\b/g))
    parts[`class ${name}`] = result(archives.some((archive) => hasClass(archive, name)));
  // Only switches and sizes are tried. An option with any other value could name a file to write, or a command to run.
  for (const flag of named(/-XX:(?:[+-]\w+|\w+=[\d.]+[kmg]?(?![^\s"']))/gi))
    parts[`JVM option ${flag}`] = result(
      await javaAccepts(setup, [
        "-XX:+UnlockExperimentalVMOptions",
        "-XX:+UnlockDiagnosticVMOptions",
        flag,
        "-version",
      ]),
    );
  // Without Boot's jar mode support, this command would start the application.
  const launchable = archives.find(({ entries }) => entries.some((entry) => entry.includes("/boot/loader/jarmode/")));
  for (const mode of named(/-Djarmode=\w+/g))
    parts[`jar mode ${mode}`] = result(
      launchable !== undefined && (await javaAccepts(setup, [mode, "-jar", launchable.path, "help"])),
    );
  return parts;
}

/** `files` are the project's tracked files. */
export async function observePackages(
  setup: RunnerSetup,
  modules: readonly Module[],
  files: readonly string[],
): Promise<Observation[]> {
  const observations: Observation[] = [];
  const archives: Archive[] = [];
  for (const module of modules) {
    const where = {
      probe: "package",
      module: folderOf(module),
      subject: `the package of ${artifactOf(module.name)}`,
    } as const;
    const buildDir = join(setup.projectDir, module.buildDir);
    const paths = outputFiles(setup.projectDir, module, /\.[jw]ar$/).filter((path) => dirname(path) === buildDir);
    const { value: opened = [], reason } = await assess(async () => paths.map(openArchive));
    const application = opened.find(({ manifest }) => /^Start-Class: /m.test(manifest));
    if (reason) observations.push({ ...where, parts: {}, notCompared: `it could not be read: ${reason}` });
    if (!application) continue;
    archives.push(application);
    observations.push({ ...where, parts: contentsOf(application) });
  }
  for (const file of archives.length > 0 ? files.filter((each) => LAUNCH_FILE.test(each)) : []) {
    const read = async (): Promise<string> => readWithin(LIMITS.projectFile, join(setup.projectDir, file)).toString();
    const { value: parts = {}, reason } = await assess(async () => checkLaunchFile(setup, archives, await read()));
    if (!reason && Object.keys(parts).length === 0) continue;
    observations.push({
      probe: "package",
      module: ".",
      subject: `${LAUNCH_PREFIX}${file}`,
      parts,
      notCompared: reason,
    });
  }
  return observations;
}
