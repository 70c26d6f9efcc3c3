/** Plugins that cannot read the new class files. The table of floors knows only common tools. */

import { raiseEach } from "../../jvm/upgrade/declared-tools.ts";
import { type Floors, floorIn, raiseTo } from "../../jvm/upgrade/tool-floors.ts";
import type { Restore, Symptom } from "./restore.ts";

const ASM = "org.ow2.asm:asm";
const ASM_FLOORS: Floors = { 17: "9.1", 21: "9.5", 25: "9.8", 26: "9.9", 27: "9.10", 28: "9.11" };
/** What ASM says about a class file that is newer than it is. */
const TOO_NEW = /Unsupported class file major version (\d+)/;
/** A class file's major version is its Java release plus this. */
const MAJOR_OFFSET = 44;

const cannotReadClasses = {
  crossing: { java: "any" },
  source:
    "https://github.com/spring-projects/spring-framework/blob/02a6f31807c03602f7679398281502c09aaff6f2/spring-core/src/main/java/org/springframework/asm/ClassReader.java",
  fits: ({ probe, thrown = "" }: Symptom): boolean => probe === "plugins" && TOO_NEW.test(thrown),
} as const;

/** The plugin keeps its release, and with it the checks that the project had chosen. The symptom's `subject` is the plugin. */
export const pluginClassReaders: Restore = {
  ...cannotReadClasses,
  id: "plugin-class-readers",
  build({ build }, symptoms) {
    for (const { subject, thrown = "" } of symptoms) {
      const java = Number(TOO_NEW.exec(thrown)?.[1]) - MAJOR_OFFSET;
      const version = floorIn(ASM_FLOORS, java);
      if (!version) continue;
      build.apply(build.files.setPluginDependency?.(subject, ASM, version) ?? [], {
        kind: "tool",
        summary: `Give ${subject} the release ${version} of ASM, with which it reads class files`,
        evidence: `It failed to read the class files of Java ${java}. A newer release of the plugin may check more than this one`,
      });
    }
  },
};

/** For a plugin that has its own copy of ASM. The symptom's `after` is the plugin's newest release. */
export const outdatedPlugins: Restore = {
  ...cannotReadClasses,
  id: "outdated-plugins",
  isFallback: true,
  build(context, symptoms) {
    const reason = `It failed to read the class files of Java ${context.to.java}`;
    for (const { subject, after } of symptoms)
      raiseEach(context, ({ name, version }) => (name === subject ? raiseTo(name, version, after, reason) : undefined));
  },
};
