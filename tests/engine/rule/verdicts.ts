/** A project to judge calls in, outside a sandbox. The commands are only strings to judge, and none is run. */
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { ruleOn } from "../../../src/engine/rule/tool-rule.ts";
import { permissionsIn } from "../../support/permissions.ts";
import { scratch, write } from "../../support/repository.ts";

export const checkout = join(scratch(), "secrets/project");
export const root = join(checkout, ".run/test/worktree");
write(checkout, { ".run/state.json": "", ".git/config": "" });
for (const name of [
  "conf/.env",
  "conf/b.pem",
  "src/A",
  "src/my key.pem",
  "test/fixed/A",
  "test/sub/A",
  "LOOP.md",
  "pom",
])
  write(root, { [name]: "" });
symlinkSync("sub", join(root, "test/to-sub"));
symlinkSync("ring", join(root, "ring"));
for (const name of ["odd[1]", "key1"]) symlinkSync("../conf/.env", join(root, "test", name));

const PERMISSIONS = permissionsIn(checkout, root, {
  writes: [join(root, "test"), join(root, "test/fixed/open")],
  except: [join(root, "test/fixed")],
  allowed: "cat ls echo grep rg rm touch cp mv sed perl dd popd export".split(" "),
  secrets: [join(root, "conf/.env"), join(root, "conf/b.pem"), "/elsewhere/.env"],
});

export const ruled = (call, more) => ruleOn(call, root, { ...PERMISSIONS, ...more });
export const shell = (command) => ({ kind: "shell", command, sandboxed: false });
export const writing = (path) => ({ kind: "write", path });
export const reading = (path) => ({ kind: "read", path });

/** Those of the listed cases that get another verdict than the one they are listed under. */
export function misjudged(cases, callOf = shell, more = {}) {
  return Object.entries(cases).flatMap(([expected, list]) =>
    list.flatMap((each) => {
      const { kind, reason = "" } = ruled(callOf(each), more);
      // Failing closed must not hide a fault of the rule's own code.
      const isSound = kind !== "deny" || (reason !== "" && !/undefined|is not (a function|iterable)/.test(reason));
      return kind === expected && isSound ? [] : [`${each}: ${kind} ${reason}`];
    }),
  );
}
