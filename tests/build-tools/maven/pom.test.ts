import { describe, expect, it } from "vitest";
import { declarationsOf } from "../../../src/build-tools/maven/declarations.ts";
import { declaredJava } from "../../../src/build-tools/maven/java-level.ts";
import { pomWithPit } from "../../../src/build-tools/maven/pit.ts";
import { parsePom, readPoms } from "../../../src/build-tools/maven/pom.ts";
import { appendTo, editedBytes, removeElement, setValue } from "../../../src/build-tools/maven/pom-edit.ts";
import { planPit } from "../../../src/jvm/build/pit-run.ts";
import { declaredBoot } from "../../../src/jvm/stack.ts";
import { child, textOf } from "../../../src/jvm/xml.ts";
import { bootParent, dependency, pom } from "../../support/poms.ts";

function edited(bytes, path, edit) {
  const parsed = parsePom("pom.xml", bytes);
  return editedBytes(parsed, [edit({ pom: parsed, element: child(parsed.root, ...path) })]);
}
const utf8 = (text) => Buffer.from(text).toString("latin1");
const reactor = (files) => readPoms(async (path) => files[path]);

describe("editing a POM", () => {
  it.each([
    ["CRLF and tabs", "<project>\r\n\t<version>@</version>\r\n</project>\r\n"],
    [
      "a byte order mark",
      utf8('\ufeff<?xml version="1.0"?>\n<project><name>Zoë 😀</name><version>@</version></project>'),
    ],
    ["Latin-1", '<?xml version="1.0" encoding="ISO-8859-1"?>\n<project><!-- J\xf8rn --><version>@</version></project>'],
    ["undeclared Latin-1 and an HTML entity", "<project><name>\xe9 &oslash;</name><version>@</version></project>"],
    ["a comment before the value", "<project><version>\n  <!-- was 1.0 -->\n  @\n</version></project>"],
    ["a comment after the value", "<project><version>@<!-- keep > 1.0 --></version></project>"],
    ["CDATA", "<project><version><![CDATA[@]]></version></project>"],
  ])("changes only the value, with %s", (_, template) => {
    expect(edited(template.replace("@", "1.0"), ["version"], (site) => setValue(site, "22.1"))).toBe(
      template.replace("@", "22.1"),
    );
  });

  it("keeps a comment that splits the value", () => {
    expect(edited("<project><v>1.<!-- c -->0</v></project>", ["v"], (site) => setValue(site, "2.0"))).toBe(
      "<project><v>2.0<!-- c --></v></project>",
    );
  });

  it.each([
    ["<project>\r\n\t<v>1</v>\r\n\t<w/>\r\n</project>", "<project>\r\n\t<w/>\r\n</project>"],
    ["<project><v>1</v><w/></project>", "<project><w/></project>"],
    ["<project>\n  <v>1<!-- why --></v>\n</project>", "<project>\n  <!-- why -->\n</project>"],
  ])("removes an element with its line, and no comment: %j", (before, after) => {
    expect(edited(before, ["v"], removeElement)).toBe(after);
  });

  it("adds elements in the file's own indentation and line ends", () => {
    const added = edited("<project>\r\n\t<a/> <!-- note -->\r\n</project>", [], (site) =>
      appendTo(site, ["b"], [["c", "x<y"]]),
    );
    expect(added).toBe("<project>\r\n\t<a/> <!-- note -->\r\n\t<b>\r\n\t\t<c>x&#60;y</c>\r\n\t</b>\r\n</project>");
  });
});

describe("reading a project's POMs", () => {
  const parent =
    "<parent><groupId>com.example</groupId><artifactId>app</artifactId><version>${revision}</version></parent>";

  it("traces a version through properties to the parent that holds it", async () => {
    const poms = await reactor({
      "pom.xml": utf8(pom("<modules><module>café</module></modules><properties><a>${b}</a><b>1.2</b></properties>")),
      "café/pom.xml": pom(
        `${parent}<dependencies>${dependency("x:one:${a}")}${dependency("x:two:${b}.Final")}</dependencies>`,
        "m",
      ),
    });
    const [one, two] = declarationsOf(poms[1]).filter(({ kind }) => kind === "dependency");
    expect([one.version, one.versionSite.pom.path, one.versionSite.element.name]).toEqual(["1.2", "pom.xml", "b"]);
    expect([two.version, two.versionSite]).toEqual(["1.2.Final", undefined]);
  });

  it("comes to an end on properties and modules that refer to themselves", async () => {
    const [root, ...others] = await reactor({
      "pom.xml": pom(
        `<modules><module>.</module></modules><properties><a>\${a}</a></properties><dependencies>${dependency("x:y:${a}")}</dependencies>`,
      ),
    });
    expect([others, declarationsOf(root)[0].versionSite]).toEqual([[], undefined]);
  });

  it.each([
    [`${bootParent("2.7.3")}<properties><java.version>1.8</java.version></properties>`, 8, "2.7.3"],
    [
      `<properties><b>3.5.6</b><j>21</j><java.version>11</java.version></properties>
       <dependencyManagement><dependencies>${dependency("org.springframework.boot:spring-boot-dependencies:${b}", "<scope>import</scope>")}</dependencies></dependencyManagement>
       <build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId><configuration><release>\${j}</release></configuration></plugin></plugins></build>`,
      21,
      "3.5.6",
    ],
    ["", undefined, undefined],
  ])("finds the declared Java and Boot (%#)", async (body, java, boot) => {
    const poms = await reactor({ "pom.xml": pom(body) });
    expect([declaredJava(poms), declaredBoot(poms.flatMap(declarationsOf))]).toEqual([java, boot]);
  });

  it("puts our PIT in place of the project's own, in a copy that links to the modules' copies", () => {
    const own =
      "<build><plugins><plugin><groupId>org.pitest</groupId><artifactId>pitest-maven</artifactId><version>1.0</version></plugin></plugins></build>";
    const module = { sourceDir: "src/main/java", testSourceDir: "src/test/java", resolved: [] };
    const files = ["src/main/java/a/B.java", "src/test/java/a/BTest.java"];
    const copy = parsePom(
      "copy",
      pomWithPit(
        parsePom("pom.xml", pom(`<modules><module>m</module></modules>${own}`)),
        planPit(".", module, { files }),
        17,
      ),
    );
    expect(declarationsOf(copy).map(({ version }) => version)).toEqual([expect.not.stringMatching(/^1\.0$/)]);
    expect(textOf(copy.root, "modules", "module")).toBe("m/.gatewright-pit.xml");
    expect(textOf(copy.root, "build", "plugins", "plugin", "configuration", "targetClasses", "param")).toBe("a.B");
  });

  it("mutates the classes of every source folder, each once", () => {
    const otherSourceDirs = ["src/extra/java", "src/main/java"];
    const module = { sourceDir: "src/main/java", otherSourceDirs, testSourceDir: "src/test/java", resolved: [] };
    const files = ["src/main/java/a/B.java", "src/extra/java/a/C.java"];
    expect(planPit(".", module, { files }).targetClasses).toEqual(["a.B", "a.B$*", "a.C", "a.C$*"]);
  });

  it("takes an older PIT on JDK 8, where the current one cannot be loaded", () => {
    const module = { sourceDir: "src/main/java", testSourceDir: "src/test/java", resolved: [] };
    const [on8, on11] = [8, 11].map(
      (jdk) =>
        declarationsOf(
          parsePom("copy", pomWithPit(parsePom("pom.xml", pom("")), planPit(".", module, { files: [] }), jdk)),
        )[0].version,
    );
    expect(on8).toMatch(/^1\.17\./);
    expect(on11).not.toBe(on8);
  });
});
