/** What Maven needs in order to download inside a sandbox. */
import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync } from "node:fs";
import { userInfo } from "node:os";
import { delimiter, join } from "node:path";
import type { AgentTurn } from "../engine/index.ts";
import { descendants, parseXml, textOf, type XmlElement } from "../jvm/xml.ts";
import { shellWord } from "../system/shell-words.ts";

const CENTRAL = "https://repo.maven.apache.org/maven2";

export function mavenHome(): string | undefined {
  try {
    // Java ignores HOME and uses the account's home folder, so we do too.
    return join(userInfo().homedir, ".m2");
  } catch {
    return undefined;
  }
}

function elementsOf(path: string): XmlElement[] {
  try {
    return descendants(parseXml(readFileSync(path, "latin1"), path));
  } catch {
    // Maven reports a file that is broken, and a missing one names nothing.
    return [];
  }
}

/** The repositories that the root POM and the user's settings name, and the local repository. */
export function mavenNeeds(dir: string, home = mavenHome() ?? ""): { urls: string[]; caches: string[] } {
  const settings = elementsOf(join(home, "settings.xml"));
  const mirrors = settings.filter(({ name }) => name === "mirror");
  const mirrored = mirrors.map((mirror) => textOf(mirror, "mirrorOf")?.split(/\s*,\s*/) ?? []);
  const replacesCentral = mirrored.some(
    (ids) => ids.some((id) => /^(\*|external:\*|central)$/.test(id)) && !ids.includes("!central"),
  );
  const repositories = [...elementsOf(join(dir, "pom.xml")), ...settings].filter(
    ({ parent }) => parent?.name === "repositories" || parent?.name === "pluginRepositories",
  );
  const named = [...mirrors, ...repositories].flatMap((each) => textOf(each, "url") ?? []);
  const local = settings.find(({ name }) => name === "localRepository")?.text.replace("${user.home}", join(home, ".."));
  const wrapper = existsSync(join(dir, "mvnw")) ? [join(home, "wrapper")] : [];
  return {
    urls: replacesCentral ? named : [CENTRAL, ...named],
    caches: [local ?? join(home, "repository"), ...wrapper],
  };
}

/** The configuration folder of the `mvn` on the PATH. */
function installedConf(): string | undefined {
  const programs = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "mvn"));
  const program = programs.find((path) => existsSync(path));
  const conf = program && join(realpathSync(program), "../../conf");
  return conf && existsSync(join(conf, "settings.xml")) ? conf : undefined;
}

/** Copies Maven's global configuration, and gives its settings as the text before and after a new first proxy. */
function copyConf(target: string): [before: string, after: string] {
  const installed = installedConf();
  mkdirSync(join(target, "logging"), { recursive: true });
  if (installed) cpSync(realpathSync(installed), target, { recursive: true, dereference: true });
  const path = join(target, "settings.xml");
  const own = (installed ? readFileSync(path, "utf8") : "<settings></settings>").replace(
    /<!--[\s\S]*?-->|<proxies\s*\/>/g,
    "",
  );
  const withList = own.includes("<proxies>") ? own : own.replace("</settings>", "<proxies></proxies>$&");
  const at = withList.indexOf("<proxies>") + "<proxies>".length;
  return [withList.slice(0, at), withList.slice(at)];
}

/**
 * Shell lines that send Maven through the sandbox's proxy, or nothing when the turn has no use for them. Maven ignores
 * HTTPS_PROXY, and takes a proxy's login only from its settings. The sandbox chooses both when a command starts, so
 * these lines then add them to a copy of Maven's global settings. The user's own settings apply as always.
 */
export function mavenProxySetup({ cwd, sandbox, scratchDir }: AgentTurn): string {
  if (sandbox.hosts.length === 0 || !existsSync(join(cwd, "pom.xml"))) return "";
  const template = join(scratchDir, "maven-conf");
  const [before, after] = copyConf(template).map(shellWord);
  return `
if [ -n "\${HTTPS_PROXY:-}" ] && maven_conf=$(mktemp -d) && cp -R ${shellWord(template)}/. "$maven_conf"; then
  proxy_address=\${HTTPS_PROXY#*://}
  proxy_login=
  case $proxy_address in *@*)
    proxy_login=\${proxy_address%@*}
    proxy_login="<username>\${proxy_login%%:*}</username><password>\${proxy_login#*:}</password>"
    proxy_address=\${proxy_address##*@};;
  esac
  {
    printf %s ${before}
    for proxy_scheme in http https; do
      printf '<proxy><id>sandbox-%s</id><protocol>%s</protocol><host>%s</host><port>%s</port>%s</proxy>' \\
        "$proxy_scheme" "$proxy_scheme" "\${proxy_address%:*}" "\${proxy_address##*:}" "$proxy_login"
    done
    printf %s ${after}
  } > "$maven_conf/settings.xml"
  export MAVEN_OPTS="\${MAVEN_OPTS:-} -Dmaven.conf=$maven_conf"
fi`;
}
