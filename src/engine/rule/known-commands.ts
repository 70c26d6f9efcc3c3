/** The commands that are allowed outside a sandbox: those that only read, and a build's own phases. */

/** These programs never read the files that their arguments name. */
export const NAMES_ONLY =
  /^(echo|printf|cd|pushd|popd|pwd|true|false|:|exit|set|export|test|\[|ls|stat|du|which|type|basename|dirname|realpath|readlink|date|uname|whoami|id|sleep|seq|tr|mkdir|mktemp)$/;

/** Each program, with the arguments that would make it do more than read. */
const READERS: [RegExp, RegExp?][] = [
  [/^(<|cat|head|tail|wc|[ef]?grep|file|diff|cmp|comm|cut|nl|od|tac|paste|column|jq|(md5|sha\d*)sum)$/],
  [/^rg$/, /--(pre|hostname-bin)\b/],
  [/^(sort|tree)$/, /(^| )(-\w*o|--(output|compress))/],
  [/^uniq$/, /(^| )[^-\s]\S* [^-\s]/],
  [/^find$/, /(^| )-(exec|ok|delete|fprint|fls)/],
  [/^fd$/, /(^| )(-\w*[xX]|--exec)/],
  [/^sed$/, /(^| )(-\w*[if]|--(in-place|file))|(^|[\s;{}\d$]|\/[gpI\d]*)[wWe](\s|;|$)/],
  [/^awk$/, /system|getline|print[^}]*[>|]|(^| )-[fi]/],
];

const MAVEN_ARGUMENT =
  /^((-(pl|rf|gs|[fstPTD])|--(projects|file|settings|activate-profiles))\s\S+|-\S+|clean|validate|(test-)?compile|test|package|verify|(generate|process)-[\w-]+|dependency:(tree|list|analyze))(\s|$)/;
const GRADLE_ARGUMENT =
  /^((--tests|-[xp])\s\S+|-\S+|([\w-]*:)*(clean|build|assemble|check|jar|tasks|dependencies|compile\w*|(\w+T|t)est|(\w+C|c)lasses))(\s|$)/;

/** Every argument must be an option or one of the build's own phases. A plugin's goal can do anything. */
function consistsOf(argument: RegExp): (line: string) => boolean {
  const each = new RegExp(argument.source.slice(1), "gy");
  return (line) => line.replace(each, "") === "";
}

function startsAs(pattern: RegExp): (line: string) => boolean {
  return (line) => pattern.test(`${line} `);
}

const BUILDS: [RegExp, (line: string) => boolean][] = [
  [/^mvnw?$/, consistsOf(MAVEN_ARGUMENT)],
  [/^gradlew?$/, consistsOf(GRADLE_ARGUMENT)],
  [/^(npm|pnpm|yarn|bun)$/, startsAs(/^(ls|(run )?(test|build|lint|check|typecheck)[\w:-]*) /)],
  [/^(cargo|go|dotnet|swift)$/, startsAs(/^(build|test|check|clippy|vet) /)],
  [/^make$/, consistsOf(/^(all|build|test|check|lint)(\s|$)/)],
  [/^python3?$/, startsAs(/^-m (pytest|unittest) /)],
  [/^(uv|poetry)$/, startsAs(/^run (pytest|python3? -m (pytest|unittest)) /)],
  [/^node$/, startsAs(/^--test /)],
  [/^(pytest|javac|tsc)$/, () => true],
  [/^(node|npm|python3?|uv|java|mvn|go|cargo)$/, startsAs(/^(--?version|-v|-V) $/)],
  [/^command$/, startsAs(/^-[vV] /)],
];

export function onlyReads(program: string, args: readonly string[]): boolean {
  return READERS.some(([programs, escapes]) => programs.test(program) && !escapes?.test(args.join(" ")));
}

export function isBuild(program: string, args: readonly string[]): boolean {
  return BUILDS.some(([programs, isOwnPhase]) => programs.test(program) && isOwnPhase(args.join(" ")));
}

/** True for a search that also reads hidden and ignored files below a folder, unless it is told which to read. */
export function searchesEverything(program: string, args: readonly string[]): boolean {
  const has = (pattern: RegExp): boolean => args.some((word) => pattern.test(word));
  if (program === "rg") return has(/^(-\w*u|-\.|--hidden|--no-ignore)/);
  return program.endsWith("grep") && has(/^-\w*[rR]|^--\S*recurs/) && !has(/^--(include|exclude=\.env)/);
}

/** The arguments that may name a file to read. A search pattern, a filter and a commit message do not. */
export function filesRead(program: string, args: readonly string[]): string[] {
  if (NAMES_ONLY.test(program) || (program === "git" && args.includes("check-ignore"))) return [];
  const takesText = /^(-[egm]|--(exclude(-dir)?|glob|regexp|message)|-i?(name|path)|-[SG])$/;
  const words = args.filter(
    (word, at) =>
      !takesText.test(args[at - 1] ?? "") &&
      !takesText.test(word.split("=")[0] ?? "") &&
      !/^(-\w+|\d+|:[!^(].*)$/.test(word),
  );
  const startsWithPattern = /^([ef]?grep|rg|jq|yq|sed|awk)$/.test(program) && !args.includes("-e");
  const pattern = startsWithPattern ? words.findIndex((word) => !word.startsWith("--")) : -1;
  return words.filter((_, at) => at !== pattern);
}

/** The arguments that name files which the command changes, for the few programs that models use for that. */
export function filesWritten(program: string, args: readonly string[]): string[] {
  const operands = args.filter((word) => !/^(-|$)/.test(word));
  if (/^(>|rm|rmdir|unlink|tee)$/.test(program)) return operands;
  // Other options may take a value, which would look like a file.
  const isPlain = args.every(
    (word) => /^([^-]|-[aRfinpsv]+$|--$)/.test(word) || (program === "cp" && /^-[rRfp]+$/.test(word)),
  );
  if (/^(touch|mv|cp|ln)$/.test(program) && isPlain) return /^(cp|ln)$/.test(program) ? operands.slice(-1) : operands;
  return program === "sed" && args.some((word) => /^(-\w*i|--in-place)/.test(word)) ? operands.slice(-1) : [];
}
