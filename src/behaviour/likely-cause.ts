/** Points from a difference to its likely cause: the exception behind it, or the library that changed. Pure. */

import type { Module } from "../jvm/build/module.ts";
import type { Difference } from "./differences.ts";

const LIBRARIES = {
  Jackson: /:jackson-databind$/,
  Hibernate: /^org\.hibernate(\.orm)?:hibernate-core$/,
  "Spring Security": /:spring-security-web$/,
  "Spring Framework": /^org\.springframework:spring-web$/,
  "Spring Boot": /^org\.springframework\.boot:spring-boot$/,
};

function suspectOf({ probe, changes }: Difference): keyof typeof LIBRARIES {
  const [first] = changes;
  if (probe === "schema") return "Hibernate";
  if (probe === "json-types" || /^body[.[]/.test(first?.part ?? "")) return "Jackson";
  if (probe !== "traffic" && probe !== "variations") return "Spring Boot";
  const isAccess =
    first?.part === "status" && [first.before, first.after].some((status) => /^40[13]$/.test(status ?? ""));
  return isAccess ? "Spring Security" : "Spring Framework";
}

export function likelyCause(
  difference: Difference,
  before: readonly Module[],
  after: readonly Module[],
): string | undefined {
  const thrown = difference.changes.find(({ part }) => part === "thrown")?.after;
  if (thrown) return `The new version throws ${thrown}`;
  const suspect = suspectOf(difference);
  const [old, now] = [before, after].map((modules) => {
    const found = modules.flatMap(({ resolved }) => resolved).filter(({ name }) => LIBRARIES[suspect].test(name));
    return [...new Set(found.map(({ version }) => version))].sort().join(" and ");
  });
  return old && now && old !== now ? `${suspect} went from ${old} to ${now}` : undefined;
}
