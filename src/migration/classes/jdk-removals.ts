import { topLevelClassOf } from "../../jvm/jars/class-names.ts";
import type { BuildContext } from "../../jvm/upgrade/context.ts";
import { isManaged, reaches } from "../../jvm/upgrade/queries.ts";

interface RemovedApi {
  /** The names that JDK 8 had, as an import writes them. */
  imports: RegExp;
  /** `group:artifact:version`, at the last version with the `javax` names. Boot 3 manages their successors. */
  api: string;
  implementation?: string;
}

const EVIDENCE = "Java 11 removed this API from the JDK: https://openjdk.org/jeps/320";
const REMOVED: readonly RemovedApi[] = [
  {
    imports: /^javax\.xml\.bind\./,
    api: "jakarta.xml.bind:jakarta.xml.bind-api:2.3.3",
    implementation: "org.glassfish.jaxb:jaxb-runtime:2.3.9",
  },
  {
    imports: /^javax\.annotation\.(Generated|PostConstruct|PreDestroy|Resources?)$/,
    api: "jakarta.annotation:jakarta.annotation-api:1.3.5",
  },
  { imports: /^javax\.activation\./, api: "jakarta.activation:jakarta.activation-api:1.2.2" },
  {
    imports: /^javax\.xml\.soap\./,
    api: "jakarta.xml.soap:jakarta.xml.soap-api:1.4.2",
    implementation: "com.sun.xml.messaging.saaj:saaj-impl:1.5.3",
  },
  { imports: /^javax\.(xml\.ws|jws)\./, api: "jakarta.xml.ws:jakarta.xml.ws-api:2.3.3" },
];

/**
 * Adds dependencies for the Java EE APIs that the code took from JDK 8. It uses their `jakarta` names if the target
 * Boot does.
 */
export function replaceJdkApis(context: BuildContext): void {
  const { from, to, sources, build, before } = context;
  if (from.java >= 11) return;
  const jakarta = reaches(to, "3.0");
  sources.visit(/import\s+(static\s+)?javax\.(xml\.(bind|soap|ws)|annotation|activation|jws)\./, (file) => {
    const old = before(file.module, file.scope);
    for (const { name, node } of file.imports) {
      const className = topLevelClassOf(name);
      const removed = REMOVED.find(({ imports }) => imports.test(name));
      if (!removed || (className ? old.has(className) : old.hasPackage(name.slice(0, -2)))) continue;
      for (const [coordinates, scope] of [
        [removed.api, file.scope],
        [removed.implementation, file.scope === "test" ? "test" : "runtime"],
      ] as const) {
        if (!coordinates) continue;
        const artifact = coordinates.slice(0, coordinates.lastIndexOf(":"));
        const version = isManaged(context, artifact) ? undefined : coordinates.slice(artifact.length + 1);
        build.addDependency(
          file.module,
          { name: artifact, version, scope },
          { summary: `Add ${artifact}`, evidence: EVIDENCE },
        );
      }
      if (!jakarta) continue;
      const successor = name.replace("javax", "jakarta");
      file.renameImport(name, successor);
      file.explain(node, `Move ${name} to ${successor}`, EVIDENCE, "class");
    }
  });
}
