import type { Declaration, Property } from "../../jvm/build/build-files.ts";
import type { Management } from "../../jvm/build/module.ts";
import type { Note } from "../../jvm/edit/workspace.ts";
import type { BuildContext } from "../../jvm/upgrade/context.ts";
import { isBelow } from "../../jvm/upgrade/queries.ts";
import { majorOf } from "../../jvm/version.ts";

/** Boot is tied so closely to these libraries that an older minor release fails to link. */
const COUPLED =
  /spring|hibernate|jackson|tomcat|jetty|netty|reactor|micrometer|junit(?!:junit|\.version)|mockito|byte-?buddy|slf4j|logback|log4j2|logging\.log4j|jakarta|snakeyaml|flyway|liquibase|thymeleaf|kafka|lettuce|mongodb|hikari|assertj|aspectj|selenium|json-?path|jooq|kotlin/i;

/**
 * Whether the pinned version would break the new Boot. Other pins are left to the worklist, which verifies each change
 * with a build.
 */
function wouldBreak(name: string, pinned: string | undefined, managed: string | undefined): boolean {
  if (!pinned || !managed || !isBelow(pinned, managed)) return false;
  return COUPLED.test(name) || majorOf(pinned) < majorOf(managed);
}

function managedVersion({ kind, name }: Declaration, { dependencies, plugins }: Management): string | undefined {
  if (kind !== "bom") return (kind === "plugin" ? plugins : dependencies).find((each) => each.name === name)?.version;
  return dependencies.find(({ origin }) => origin.startsWith(`${name}:`))?.origin.slice(name.length + 1);
}

function dropProperties({ build, managedBefore, to }: BuildContext, boot: Management): void {
  const overrides = (): Property[] =>
    build.files
      .properties()
      .filter(
        (property) =>
          property.name.endsWith(".version") &&
          property.name !== "java.version" &&
          property.name in managedBefore.properties &&
          wouldBreak(property.name, property.value, boot.properties[property.name]),
      );
  for (let index = overrides().length - 1; index >= 0; index--) {
    const property = overrides()[index];
    if (!property) continue;
    const { name, writtenValue } = property;
    const note: Note = {
      kind: "version",
      summary: `Drop the property ${name}, which pinned ${writtenValue}`,
      evidence: `Boot ${to.boot} is built with ${boot.properties[name]}`,
    };
    build.apply(build.files.removeProperty(property), note, property);
  }
}

/** Drops the pins that would keep a library below what the new Boot needs. `boot` is what Boot alone manages. */
export function dropOldOverrides(context: BuildContext, boot: Management): void {
  const { build, to } = context;
  dropProperties(context, boot);
  build.each(
    (declaration) =>
      /^(dependency|managed|bom)$/.test(declaration.kind) &&
      wouldBreak(declaration.name, declaration.version, managedVersion(declaration, boot)),
    (declaration) => {
      const { kind, name, version, classifier, exclusions, scope } = declaration;
      const managed = managedVersion(declaration, boot) ?? "";
      const reason = {
        summary: `Let Boot manage ${name}, which was pinned at ${version}`,
        evidence: `Boot ${to.boot} is built with ${managed}`,
      };
      if (kind === "dependency" && !classifier) build.replaceDependency(declaration, { name }, reason);
      else if (kind === "bom" || (kind === "managed" && exclusions.length === 0 && !scope))
        build.removeDeclaration(declaration, reason);
      else
        build.setVersion(declaration, managed, {
          ...reason,
          kind: "version",
          summary: `Raise ${name} from ${version} to ${managed}`,
        });
    },
  );
}
