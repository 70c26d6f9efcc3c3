import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { mavenNeeds } from "../../src/agents/maven-access.ts";
import { packageAccess } from "../../src/agents/package-access.ts";
import { roleOf } from "../../src/agents/roles.ts";
import { agentEnvironment, replaceEnvironment } from "../support/agent-programs.ts";
import { scratch, write } from "../support/repository.ts";
import { requireTools } from "../support/tools.ts";

/** The hosts are only names to read. Nothing connects to them. */
async function accessOf(files, env = {}) {
  const dir = scratch();
  write(dir, files);
  onTestFinished(replaceEnvironment({ ...agentEnvironment({ url: "" }, { more: ["npm", "uv"] }), ...env }));
  const { hosts, caches } = await packageAccess(dir);
  return { hosts, caches: caches.map((path) => path.replace(process.env.HOME, "~")) };
}

it("proposes npm's registries and cache as npm's configuration gives them, without a login", async () => {
  const npmrc =
    "registry=https://me:word@npm.example.test/all/\n@own:registry=https://own.example.test\ncache=~/store\n";
  const { hosts, caches } = await accessOf({ "package.json": "{}", ".npmrc": npmrc });
  expect([hosts.toSorted(), caches]).toEqual([["npm.example.test", "own.example.test"], ["~/store"]]);
});

describe.runIf(requireTools("uv"))("for uv", () => {
  const PROJECT = '[project]\nname = "a"\nversion = "1"\n[project.urls]\nurl = "https://home.example.test"\n';
  const INDEX = '[[tool.uv.index]]\nurl = "https://own.example.test/simple"\n';
  it.each([
    ["", {}, ["pypi.org", "files.pythonhosted.org"]],
    [INDEX, {}, ["own.example.test", "pypi.org", "files.pythonhosted.org"]],
    [`${INDEX}default = true\n`, {}, ["own.example.test"]],
    ["", { UV_DEFAULT_INDEX: "https://mirror.example.test/simple" }, ["mirror.example.test"]],
  ])("proposes the indexes in effect (%#)", async (more, env, hosts) => {
    expect(await accessOf({ "pyproject.toml": PROJECT + more, "uv.lock": "" }, env)).toEqual({
      hosts,
      caches: ["~/.cache/uv"],
    });
  });
});

it("reads the files of Yarn and Cargo, and proposes nothing for other projects", async () => {
  const files = {
    "yarn.lock": "",
    ".yarnrc.yml": 'npmRegistryServer: "https://yarn.example.test"\n',
    "Cargo.toml": "",
    ".cargo/config.toml": '[registries.own]\nindex = "sparse+https://crates.example.test/"\n',
  };
  expect(await accessOf(files)).toEqual({
    hosts: ["yarn.example.test", "index.crates.io", "static.crates.io", "crates.example.test"],
    caches: ["~/.yarn/berry", "~/.cargo/registry", "~/.cargo/git"],
  });
  expect(await packageAccess(scratch())).toEqual({ hosts: [], caches: [] });
});

it("adds the settings to what was proposed, or replaces it after none", () => {
  const proposed = { hosts: ["a.test"], caches: ["/a"] };
  const { limits } = roleOf(
    "Coder",
    "X",
    { GATEWRIGHT_HOSTS: "b.test", GATEWRIGHT_CACHES: "none, ~/b" },
    "claude",
    proposed,
  );
  expect(limits).toMatchObject({ hosts: ["a.test", "b.test"], caches: [join(process.env.HOME, "b")] });
});

it.each([
  ["other", ["repo.maven.apache.org", "mirror.example.test", "own.example.test"]],
  ["*", ["mirror.example.test", "own.example.test"]],
])("proposes Maven's repositories and local repository, with a mirror of %s", (mirrorOf, hosts) => {
  const [dir, home] = [scratch(), scratch()];
  write(dir, {
    "pom.xml": `<project><url>https://home.example.test</url>
      <repositories><repository><url>https://own.example.test/m2</url></repository></repositories></project>`,
  });
  write(home, {
    "settings.xml": `<settings><localRepository>/data/m2</localRepository>
      <mirrors><mirror><mirrorOf>${mirrorOf}</mirrorOf><url>https://mirror.example.test</url></mirror></mirrors></settings>`,
  });
  const { urls, caches } = mavenNeeds(dir, home);
  expect([urls.map((url) => new URL(url).hostname), caches]).toEqual([hosts, ["/data/m2"]]);
});
