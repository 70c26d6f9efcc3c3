import type { BuildContext } from "../../jvm/upgrade/context.ts";
import type { Rule } from "../../jvm/upgrade/rule.ts";
import { lineAt, type Splice } from "../../system/splice.ts";

/** A place where a file names a Java release. */
interface Pin {
  start: number;
  end: number;
  release: number;
  /** `undefined` when only a person can choose the successor. */
  successor: string | undefined;
}

const VERSION = String.raw`(?:1\.)?\d+(?:[._u+]\d+)*`;
/** Images whose tags follow the same pattern for every Java release. The version is the last group of each pattern. */
const IMAGES = [
  String.raw`((?:eclipse-temurin|amazoncorretto|sapmachine|azul/zulu-openjdk[\w-]*|bellsoft/liberica-open(?:jdk|jre)-[\w-]+|mcr\.microsoft\.com/openjdk/jdk|cimg/openjdk):|maven:(?:[\d.]+-)?(?:eclipse-temurin|amazoncorretto|sapmachine)-|distroless/java(?=\d))(${VERSION})`,
  String.raw`((?<![\w/-])(?:openjdk|java|adoptopenjdk):|adoptopenjdk/openjdk(?=\d)|maven:(?:[\d.]+-)?(?:open)?jdk-)(${VERSION})`,
].map((pattern) => new RegExp(pattern, "g"));
/** Base systems for which images are not published for every Java release. */
const DATED_BASE = /^[\w.-]*(focal|jammy|buster|bullseye|centos7|al2(?!0)|alpine3\.\d+|debian1[012]|ubi[89])/;

function releaseOf(version: string): number {
  return Number.parseInt(version.replace(/^1\./, ""), 10);
}

function pinsOf(line: string, pattern: RegExp, successor: (match: RegExpExecArray) => string | undefined): Pin[] {
  return [...line.matchAll(pattern)].map((match) => {
    const [, prefix = "", version = ""] = match;
    const start = match.index + prefix.length;
    return { start, end: start + version.length, release: releaseOf(version), successor: successor(match) };
  });
}

function imagePins(line: string, java: number): Pin[] {
  if (!/^\s*(FROM\s|ARG\s|-?\s*(image|container):)/i.test(line)) return [];
  return IMAGES.flatMap((pattern, index) =>
    pinsOf(line, pattern, (match) => {
      const rest = line.slice(match.index + match[0].length);
      // A Maven image for a new Java exists only with the Maven versions released since then.
      const isFixed =
        index > 0 ||
        DATED_BASE.test(rest) ||
        /^\S*@sha256/.test(rest) ||
        /maven:\d+\.\d+\.\d|maven:3\.[0-8]-|cimg/.test(match[0]);
      return isFixed ? undefined : String(java);
    }),
  );
}

function pinsIn(path: string, line: string, java: number): Pin[] {
  const target = (): string => String(java);
  if (path.endsWith(".java-version"))
    return pinsOf(line, new RegExp(String.raw`^(\s*(?:[a-z]+(?:64)?-)?)(${VERSION})`, "g"), target);
  // SDKMAN and asdf take only an exact build, which has to come from their lists.
  if (/\.(sdkmanrc|tool-versions)$/.test(path))
    return pinsOf(line, new RegExp(String.raw`^(\s*java[=\s]\s*(?:[a-z-]+-)?)(${VERSION})`, "g"), () => undefined);
  if (path.endsWith("system.properties"))
    return pinsOf(line, new RegExp(String.raw`^(java\.runtime\.version\s*=\s*)(${VERSION})`, "g"), target);
  const key = String.raw`^\s*(?:-\s*)?(?:java|java[-_]version|jdk)\s*:\s*`;
  const matrix = new RegExp(String.raw`${key}\[([^\]]*)\]`, "i").exec(line);
  if (matrix) {
    const values = pinsOf(
      line.slice(0, matrix[0].length),
      new RegExp(String.raw`([\[,]\s*["']?)(${VERSION})`, "g"),
      target,
    );
    return values.length > 1 ? values.map((pin) => ({ ...pin, successor: undefined })) : values;
  }
  const setting = new RegExp(
    String.raw`(${key}["']?|^\s*ARG\s+(?:JAVA|JDK)_VERSION=["']?)(${VERSION}(?:\.x)?)(?=["'\s]|$)`,
    "gi",
  );
  return [...pinsOf(line, setting, target), ...imagePins(line, java)];
}

function update({ workspace, to }: BuildContext, path: string): void {
  const bytes = workspace.read(path);
  const splices: Splice[] = [];
  // Only the Maven build is upgraded, and an older Gradle cannot run on the new JDK.
  const runsGradle = /\bgradlew?\b/.test(bytes.replace(/(^|\s)#.*/gm, ""));
  const labels: Splice[] = [];
  for (const { 0: line, index } of bytes.matchAll(/^.*/gm)) {
    const code = line.replace(/(^|\s)#.*/, "");
    for (const { start, end, release, successor } of pinsIn(path, code, to.java).filter(
      ({ release }) => release < to.java,
    )) {
      if (runsGradle) {
        const message = `This builds with Gradle, whose build was not upgraded, so it stays on Java ${release}`;
        workspace.report({ file: path, line: lineAt(bytes, index), message });
      } else if (successor) splices.push({ start: index + start, end: index + end, text: successor });
      else {
        const message = `This still names an older Java, which cannot build or run the project: change \`${code.trim()}\` to Java ${to.java}`;
        workspace.report({ file: path, line: lineAt(bytes, index), message });
      }
    }
    const named = pinsOf(code, /(^\s*(?:-\s*)?name:.*\b(?:JDK|Java) )((?:1\.)?\d+)\b/g, () => undefined);
    for (const { start, end } of named.filter(({ release }) => release < to.java))
      labels.push({ start: index + start, end: index + end, text: String(to.java) });
  }
  // A job's name may be a required check, so only the steps that set up the JDK are renamed.
  const steps = labels.filter(({ start }) => /set ?up/i.test(bytes.slice(bytes.lastIndexOf("\n", start), start)));
  if (splices.length > 0)
    workspace.edit(path, [...splices, ...steps], { kind: "build", summary: `Use Java ${to.java}` });
}

const FILES =
  /(^|\/)((Docker|Container)file[\w.-]*|[\w.-]+\.[Dd]ockerfile|\.java-version|\.sdkmanrc|\.tool-versions|system\.properties|\.gitlab-ci\.yml|bitbucket-pipelines\.yml|\.circleci\/config\.yml|\.github\/(workflows|actions\/[^/]+)\/[^/]+\.ya?ml)$/;

export const javaVersionFiles: Rule = {
  id: "java-version-files",
  crossing: { java: "any" },
  source: "https://github.com/actions/setup-java/blob/main/README.md",
  build(context) {
    for (const path of context.workspace.files(FILES)) update(context, path);
  },
};
