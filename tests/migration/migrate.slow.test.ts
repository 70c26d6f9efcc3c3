import { mkdirSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { standaloneRequest } from "../../scripts/standalone-migration.ts";
import { findJdks } from "../../src/jvm/jdk.ts";
import { BOOT_BOM, BOOT_PARENT } from "../../src/jvm/stack.ts";
import { type MigrationRequest, migrate, previewMigration } from "../../src/migration/index.ts";
import { readBytes, writeBytes } from "../../src/system/splice.ts";
import { Supervisor } from "../../src/system/supervisor.ts";
import { requireTools } from "../support/tools.ts";
import { BOOT } from "./support/boot.ts";
import { pomWith, temporaryFolder } from "./support/project.ts";
import { bom, parent, plugin, properties } from "./support/xml.ts";

const MODEL = "  <modelVersion>4.0.0</modelVersion>\n";

function writeAll(dir: string, files: Record<string, string>): void {
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeBytes(join(dir, path), bytes);
  }
}

async function requestFor(files: Record<string, string>, boot: string | undefined): Promise<MigrationRequest> {
  const root = temporaryFolder();
  const projectDir = join(root, "projet été");
  writeAll(projectDir, files);
  const jdk = (await findJdks()).toSorted((a, b) => b.version - a.version)[0];
  if (!jdk) throw new Error("No JDK was found");
  const supervisor = await Supervisor.start(join(root, "supervisor.json"), new AbortController().signal);
  onTestFinished(() => supervisor.stop());
  return standaloneRequest({ supervisor, jdk, projectDir, workDir: root }, Object.keys(files), boot);
}

const read = ({ runner }: MigrationRequest, path: string): string => readBytes(join(runner.setup.projectDir, path));

const ENTITY = "core/src/main/java/a/Pet.java";
const CLIENT = "app/src/main/java/b/Client.java";
const YAML = "app/src/main/resources/application.yml";
const moduleOf = (name: string, dependencies: string[]): string =>
  pomWith(dependencies, MODEL + parent("com.example:app:${revision}")).replace(">app<", `>${name}<`);
const BOOT_2: Record<string, string> = {
  "pom.xml": pomWith(
    [],
    `${MODEL}  <version>\${revision}</version>\n  <packaging>pom</packaging>\n  <modules><module>core</module><module>app</module></modules>\n` +
      properties({
        revision: "1",
        boot: "2.5.15",
        "maven.compiler.source": "1.8",
        "maven.compiler.target": "1.8",
        "project.build.sourceEncoding": "ISO-8859-1",
      }) +
      bom(`${BOOT_BOM}:\${boot}`),
  ),
  "core/pom.xml": moduleOf("core", [
    `${BOOT}-starter-data-jpa`,
    "org.projectlombok:lombok:1.18.20:provided",
    "org.flywaydb:flyway-core",
  ]),
  "app/pom.xml": moduleOf("web", ["com.example:core:${revision}", `${BOOT}-starter-web`]),
  [ENTITY]:
    "package a;\r\n\r\nimport javax.persistence.*;\r\n\r\n// caf\xe9\r\n@Entity @lombok.Getter public class Pet { @Id Long id; }\r\n",
  [CLIENT]: `package b;

import org.springframework.boot.web.client.RestTemplateBuilder;

class Client {
  int status(RestTemplateBuilder builder, a.Pet pet) {
    return builder.build().getForEntity("/" + pet.getId(), String.class).getStatusCodeValue();
  }
}
`,
  [YAML]: "spring:\n  http:\n    # Why.\n    log-request-details: true\nserver:\n  max-http-header-size: 16KB\n",
};

describe.runIf(requireTools("java", "mvn"))("with real Maven", () => {
  test("takes two modules from Boot 2.5 and Java 8 to Boot 4, reuses its preview, and changes nothing twice", async () => {
    const request = await requestFor(BOOT_2, "4.0.10");
    const { projectDir, logDir } = request.runner.setup;
    const preview = await previewMigration(request);
    expect(readdirSync(logDir).filter((log) => log.includes("compile"))).toEqual([]);
    expect(preview.changes.map(({ file }) => file)).toEqual(expect.arrayContaining([ENTITY, CLIENT, YAML]));

    writeAll(projectDir, BOOT_2);
    const runner = request.runner.with({ logDir: join(logDir, "second") });
    const files = [...request.files, ...preview.created];
    const { unresolved } = await migrate({ ...request, files, runner });
    expect(unresolved).toBeUndefined();
    expect(readdirSync(join(logDir, "second"))).not.toContain("migration-model-1.log");
    expect(read(request, ENTITY)).toBe(BOOT_2[ENTITY]?.replace("javax", "jakarta"));
    expect(read(request, CLIENT)).toContain(".getStatusCode().value();");
    expect(read(request, YAML)).toContain("max-http-request-header-size: 16KB");
    expect(read(request, "core/pom.xml")).toContain("spring-boot-starter-flyway");
    expect(read(request, "app/pom.xml")).toContain("spring-boot-starter-restclient");

    expect((await migrate({ ...request, files })).changes).toEqual([]);
  });

  test("upgrades Java alone in a project without Boot, and leaves what does not compile unresolved", async () => {
    const request = await requestFor(
      {
        "pom.xml": pomWith(
          [],
          `${MODEL}  <version>1</version>\n${properties({ "maven.compiler.source": "8", "maven.compiler.target": "8" })}`,
        ),
        "src/main/java/A.java": "import javax.xml.bind.JAXB;\nclass A { JAXB a; }\n",
        "src/test/java/B.java": "class B {\n  sun.misc.BASE64Encoder b;\n}\n",
      },
      undefined,
    );
    const { unresolved } = await migrate(request);
    expect(read(request, "pom.xml")).toContain(`<maven.compiler.target>${request.target.java}<`);
    expect(unresolved?.failure.errors).toMatchObject([{ file: "src/test/java/B.java", line: 2 }]);
  });

  test("runs the formatter that the build checks, on a move within Boot 3", async () => {
    const formatter = plugin(
      "io.spring.javaformat:spring-javaformat-maven-plugin:0.0.47",
      "<executions><execution><goals><goal>validate</goal></goals></execution></executions>",
    );
    const source = "src/main/java/A.java";
    const request = await requestFor(
      {
        "pom.xml": pomWith([`${BOOT}-starter`], MODEL + parent(`${BOOT_PARENT}:3.2.5`) + formatter),
        [source]: "class A {   int a; }\n",
      },
      "3.5.16",
    );
    const { changes, unresolved } = await migrate(request);
    expect(unresolved).toBeUndefined();
    expect(read(request, source)).toBe("class A {\n\n\tint a;\n\n}\n");
    expect(changes).toContainEqual(expect.objectContaining({ file: source, summary: "Run the project's formatter" }));
  });
});
