import { filesIn } from "../../jvm/build/build-files.ts";
import type { Module } from "../../jvm/build/module.ts";
import { artifactOf } from "../../jvm/coordinates.ts";
import { child, select, textOf } from "../../jvm/xml.ts";
import { declarationsOf } from "./declarations.ts";
import type { Maven } from "./maven.ts";
import { lineage, type Pom, readPoms } from "./pom.ts";

/** The goal that checks formatting, and the one that fixes it. */
const FORMATTERS: Record<string, readonly [check: string, apply: string]> = {
  "io.spring.javaformat:spring-javaformat-maven-plugin": ["validate", "apply"],
  "com.diffplug.spotless:spotless-maven-plugin": ["check", "apply"],
  "com.spotify.fmt:fmt-maven-plugin": ["check", "format"],
  "com.coveo:fmt-maven-plugin": ["check", "format"],
  "net.revelc.code.formatter:formatter-maven-plugin": ["validate", "format"],
  "net.revelc.code:impsort-maven-plugin": ["check", "sort"],
  "com.cosium.code:git-code-format-maven-plugin": ["validate-code-format", "format-code"],
  "com.hubspot.maven.plugins:prettier-maven-plugin": ["check", "write"],
  "com.github.ekryd.sortpom:sortpom-maven-plugin": ["verify", "sort"],
};

/** Goals, and the modules to run them in. `only` is absent when that is all of them. */
export interface Formatting {
  goals: string[];
  only: string[] | undefined;
}

/** `@id` when the checking execution has a configuration of its own, which the fixing goal must share. */
function executionOf(pom: Pom | undefined, plugin: string, goal: string): string {
  const execution = (pom ? lineage(pom) : [])
    .flatMap(declarationsOf)
    .filter(({ name }) => name === plugin)
    .flatMap(({ element }) => select(element, "executions", "execution"))
    .find((each) => child(each, "configuration") && select(each, "goals", "goal").some(({ text }) => text === goal));
  return execution ? `@${textOf(execution, "id") ?? "default"}` : "";
}

/** One entry for each set of modules that check their formatting in the same way. */
export function formattingOf(modules: readonly Module[], poms: readonly Pom[]): Formatting[] {
  const byGoals = new Map<string, Module[]>();
  for (const module of modules) {
    const pom = poms.find(({ path }) => path === module.buildFile);
    const goals = module.plugins.flatMap(({ name, goals }) => {
      const [check = "", apply = ""] = FORMATTERS[name] ?? [];
      // A build that formats by itself would otherwise change the files after they have been committed.
      const bound = [check, apply].find((goal) => goals.includes(goal));
      return bound ? `${name}:${apply}${executionOf(pom, name, bound)}` : [];
    });
    if (goals.length > 0) byGoals.set(goals.join(" "), [...(byGoals.get(goals.join(" ")) ?? []), module]);
  }
  return [...byGoals].map(([goals, members]) => ({
    goals: goals.split(" "),
    only: members.length === modules.length ? undefined : members.map(({ name }) => `:${artifactOf(name)}`),
  }));
}

export function commandOf({ goals, only }: Formatting): string[] {
  return [...(only ? ["-pl", only.join(",")] : []), ...goals];
}

/** Runs the project's formatter if its build checks formatting. Throws `BuildError` when the formatter fails. */
export async function formatProject(maven: Maven, modules: readonly Module[]): Promise<void> {
  for (const [index, formatting] of formattingOf(modules, await readPoms(filesIn(maven.setup.projectDir))).entries()) {
    await maven.require(`format-${index + 1}`, commandOf(formatting));
  }
}
