import { majorOf } from "../../../../jvm/version.ts";
import type { Declaration } from "../../../../maven/declarations.ts";
import type { Management } from "../../../../maven/effective-pom.ts";
import { interpolate, type Site } from "../../../../maven/pom.ts";
import { removeElement } from "../../../../maven/pom-edit.ts";
import { child, textOf } from "../../../../maven/xml.ts";
import type { BuildContext } from "../context.ts";
import { isBelow } from "../project.ts";
import { propertiesOf } from "./poms.ts";

/** Libraries that Boot is compiled against closely enough that an older minor release fails to link. */
const COUPLED =
  /spring|hibernate|jackson|tomcat|jetty|netty|reactor|micrometer|junit(?!:junit|\.version)|mockito|byte-?buddy|slf4j|logback|log4j2|logging\.log4j|jakarta|snakeyaml|flyway|liquibase|thymeleaf|kafka|lettuce|mongodb|hikari|assertj|aspectj|selenium|json-?path|jooq|kotlin/i;

/** Other pins are left to the later stages, which verify each change by a build of its own. */
function wouldBreak(name: string, pinned: string | undefined, managed: string | undefined): boolean {
  if (!pinned || !managed || !isBelow(pinned, managed)) return false;
  return COUPLED.test(name) || majorOf(pinned) < majorOf(managed);
}

function managedVersion({ kind, name }: Declaration, { dependencies, plugins }: Management): string | undefined {
  if (kind !== "bom") return (kind === "plugin" ? plugins : dependencies).find((each) => each.name === name)?.version;
  return dependencies.find(({ origin }) => origin.startsWith(`${name}:`))?.origin.slice(name.length + 1);
}

function dropProperties({ poms, managedBefore, to }: BuildContext, boot: Management): void {
  const overrides = (): Site[] =>
    poms
      .all()
      .flatMap(propertiesOf)
      .filter(
        ({ pom, element: { name, text } }) =>
          name.endsWith(".version") &&
          name !== "java.version" &&
          name in managedBefore.properties &&
          wouldBreak(name, interpolate(pom, text), boot.properties[name]),
      );
  for (let index = overrides().length - 1; index >= 0; index--) {
    const site = overrides()[index];
    if (!site) continue;
    const { name, text } = site.element;
    poms.apply([removeElement(site)], {
      kind: "version",
      summary: `Drop the override <${name}>${text}`,
      evidence: `It would hold back what Boot ${to.boot} is built with, ${boot.properties[name]}`,
    });
  }
}

/** Drops the pins that would keep a library below what the new Boot needs. `boot` is what Boot alone manages. */
export function dropOldOverrides(context: BuildContext, boot: Management): void {
  const { poms, to } = context;
  dropProperties(context, boot);
  poms.each(
    (declaration) =>
      /^(dependency|managed|bom)$/.test(declaration.kind) &&
      wouldBreak(declaration.name, declaration.version, managedVersion(declaration, boot)),
    (declaration) => {
      const { kind, name, version, element } = declaration;
      const managed = managedVersion(declaration, boot) ?? "";
      const reason = {
        summary: `Let Boot manage ${name}, which was pinned at ${version}`,
        evidence: `Boot ${to.boot} is built with ${managed}`,
      };
      if (kind === "dependency" && !textOf(element, "classifier"))
        poms.replaceDependency(declaration, { name }, reason);
      else if (kind === "bom" || (kind === "managed" && !child(element, "exclusions") && !child(element, "scope")))
        poms.removeDeclaration(declaration, reason);
      else
        poms.setVersion(declaration, managed, {
          ...reason,
          kind: "version",
          summary: `Raise ${name} from ${version} to ${managed}`,
        });
    },
  );
}
