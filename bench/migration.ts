/**
 * Migrates generated projects of 500 and 5,000 source files, each in a process of its own, and checks that editing
 * time grows no faster than the file count and that memory stays under 500 MB.
 */

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import * as z from "zod/mini";
import { standaloneRequest } from "../scripts/standalone-migration.ts";
import { findJdks } from "../src/jvm/jdk.ts";
import { previewMigration } from "../src/migration/index.ts";
import { Supervisor } from "../src/system/supervisor.ts";
import { againstTarget } from "./measure.ts";

const [SMALL, LARGE] = [500, 5000];
const MAX_MEGABYTES = 500;
const Measure = z.object({ files: z.int(), edited: z.int(), seconds: z.number(), megabytes: z.number() });
type Measure = z.infer<typeof Measure>;

const starter = (name: string, scope = "compile"): string =>
  `<dependency><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-${name}</artifactId><scope>${scope}</scope></dependency>`;

const POM = `<project>
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId><version>2.7.18</version><relativePath/></parent>
  <groupId>com.example</groupId>
  <artifactId>generated</artifactId>
  <dependencies>${starter("web")}${starter("data-jpa")}${starter("validation")}${starter("test", "test")}</dependencies>
</project>
`;

/** Every file needs an edit, which is the worst case: none can be skipped unparsed. */
function sourceOf(index: number): [path: string, text: string] {
  const folder = `com/example/p${Math.floor(index / 50)}`;
  const header = `package ${folder.replaceAll("/", ".")};\n\n`;
  const members = (each: (name: string) => string): string =>
    Array.from({ length: 15 }, (_, field) => each(`field${field}`)).join("\n");
  if (index % 4 === 0) {
    const imports =
      "import org.junit.jupiter.api.Test;\nimport org.springframework.boot.test.autoconfigure.web.servlet.WebMvcTest;\nimport org.springframework.boot.test.mock.mockito.MockBean;\n";
    const tests = members((name) => `  @Test\n  void ${name}() {\n    task.run();\n  }\n`);
    const body = `@WebMvcTest(properties = "server.error.include-message=always")\nclass Test${index} {\n  @MockBean Runnable task;\n\n${tests}}\n`;
    return [`src/test/java/${folder}/Test${index}.java`, `${header}${imports}\n${body}`];
  }
  const fields = members(
    (name) => `  @NotNull @Column private String ${name};\n\n  public String ${name}() {\n    return ${name};\n  }\n`,
  );
  const imports = "import javax.persistence.*;\nimport javax.validation.constraints.NotNull;\n";
  return [
    `src/main/java/${folder}/Entity${index}.java`,
    `${header}${imports}\n@Entity\npublic class Entity${index} {\n  @Id Long id;\n${fields}}\n`,
  ];
}

async function measure(count: number, root: string): Promise<Measure> {
  const projectDir = mkdtempSync(join(root, "project-"));
  const files = Array.from({ length: count + 1 }, (_, index) => {
    const [path, text] = index === count ? ["pom.xml", POM] : sourceOf(index);
    mkdirSync(dirname(join(projectDir, path)), { recursive: true });
    writeFileSync(join(projectDir, path), text);
    return path;
  });
  const jdk = (await findJdks()).findLast(({ version }) => version >= 17);
  if (!jdk) throw new Error("The benchmark needs a JDK 17 or later");
  const supervisor = await Supervisor.start(join(root, "supervisor.json"), new AbortController().signal);
  try {
    const request = await standaloneRequest({ supervisor, jdk, projectDir, workDir: root }, files, "4.0.10");
    const { changes, seconds, unresolved } = await previewMigration(request);
    if (unresolved) throw new Error(unresolved.failure.message);
    const edited = new Set(changes.map(({ file }) => file).filter((file) => file.endsWith(".java"))).size;
    return { files: count, edited, seconds: seconds.edit, megabytes: process.resourceUsage().maxRSS / 1024 };
  } finally {
    await supervisor.stop();
  }
}

export function benchMigration(): void {
  const root = mkdtempSync(join(tmpdir(), "gatewright-bench-"));
  const inChild = (count: number): Measure => {
    const args = [...process.execArgv, fileURLToPath(import.meta.url), String(count), root];
    return Measure.parse(JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" })));
  };
  try {
    const [small, large] = [inChild(SMALL), inChild(LARGE)];
    for (const { files, edited, seconds, megabytes } of [small, large]) {
      console.log(
        `${files} source files, ${edited} edited: ${seconds.toFixed(1)} s outside Maven, peak ${Math.round(megabytes)} MB`,
      );
    }
    const ratio = large.seconds / small.seconds;
    console.log(`The time for ${LARGE / SMALL} times the files: ${againstTarget(ratio, LARGE / SMALL, "×")}`);
    console.log(`The migration's peak memory: ${againstTarget(large.megabytes, MAX_MEGABYTES, " MB")}`);
    if (ratio > LARGE / SMALL || large.megabytes > MAX_MEGABYTES || large.edited !== LARGE) process.exitCode = 1;
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [count, root] = process.argv.slice(2);
  if (count && root) console.log(JSON.stringify(await measure(Number(count), root)));
  else benchMigration();
}
