import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { archivedRuns, enclosingRun, findRuns, runOf, selectRun, stateOf } from "../../src/engine/index.ts";
import { entriesOf } from "../../src/system/folder-entries.ts";
import { scratch, write } from "../support/repository.ts";
import { TOY_TABLE } from "../support/toy-workflow.ts";
import { decided, drafting } from "./stored-run.ts";

const ONE = { name: "one", table: TOY_TABLE, folder: (dir) => join(dir, ".one") };
const TWO = {
  name: "two",
  table: TOY_TABLE,
  folder: (dir) => join(dir, ".two"),
  nestedProjects: (dir) => entriesOf(join(dir, "tasks")),
  earlierRunFolders: (dir) => entriesOf(join(dir, "former")),
};
const UNNAMED = { name: "unnamed", table: TOY_TABLE, folder: () => undefined };
const ALL = [UNNAMED, ONE, TWO];

const open = (id) => drafting(id);
const ended = (id, updated_at = "1") => ({ ...decided(drafting(id), "abort"), updated_at });
const ids = (runs) => runs.map((run) => stateOf(run).run_id);
const selected = (dir, name, gate) => stateOf(selectRun(ALL, dir, name, gate)).run_id;

function project(runs) {
  const dir = scratch();
  write(dir, { ".git/HEAD": "" });
  for (const [folder, state] of Object.entries(runs)) write(dir, { [`${folder}/state.json`]: JSON.stringify(state) });
  return dir;
}

describe("finding runs", () => {
  it("takes the nearest project at or above the folder, and stays in its repository", () => {
    const dir = project({ ".one": open("top"), "module/.one": open("module") });
    write(dir, { "vendored/.git": "" });
    const from = (folder) => ids(findRuns(ALL, join(dir, folder)));
    expect(["", "src/deep", "module/src", "vendored/src"].map(from)).toEqual([["top"], ["top"], ["module"], []]);
    expect(findRuns([UNNAMED], scratch())).toEqual([]);
  });

  it("takes a run's own worktree for a part of that run, not for a project", () => {
    const dir = project({ ".one": open("top") });
    write(dir, { ".one/build/worktree/.git": "" });
    expect(ids(findRuns(ALL, join(dir, ".one/build/worktree/src")))).toEqual(["top"]);
    expect(enclosingRun(ALL, join(dir, ".one")).projectDir).toBe(dir);
    expect(enclosingRun(ALL, join(dir, ".one-more"))).toBeUndefined();
  });

  it("lists earlier runs once each, wherever the workflow keeps them", () => {
    const dir = project({
      ".one": open("a"),
      ".two": open("b"),
      ".one/archive/c": ended("c"),
      "former/x": ended("d"),
      "former/x/archive/e": ended("e"),
    });
    write(dir, { ".one/archive/before-a/build/state.json": "{}" });
    expect(ids(archivedRuns(ALL, findRuns(ALL, dir)))).toEqual(["c", "d", "e"]);
  });

  it("says how to start one where there is none", () => {
    const dir = project({});
    expect(() => selectRun([ONE, TWO], dir)).toThrow("Start one with gatewright one or gatewright two");
    expect(() => runOf(UNNAMED, dir)).toThrow("There is no unnamed run");
    expect(() => stateOf(runOf(ONE, dir))).toThrow("is gone. Start a new one: gatewright one");
  });
});

describe("of several runs, a command is about", () => {
  it("the one that is unfinished, or else the last to have ended", () => {
    expect(selected(project({ ".one": ended("a", "z"), ".two": open("b") }))).toBe("b");
    expect(selected(project({ ".one": ended("a", "1"), ".two": ended("b", "2") }))).toBe("b");
    expect(selected(project({ ".one": ended("a", "2"), ".two": ended("b", "1") }))).toBe("a");
  });

  it("the one that its gate belongs to, and never a guess", () => {
    const dir = project({ ".one": open("9-aaaa"), ".two": open("9-bbbb"), "tasks/t/.two": ended("9-cccc") });
    expect(["draft-1-bbbb", "draft-1-cccc"].map((gate) => selected(dir, undefined, gate))).toEqual([
      "9-bbbb",
      "9-cccc",
    ]);
    expect(() => selected(dir)).toThrow(`--run ID:\n  9-aaaa  one in ${dir}\n  9-bbbb  two in ${dir}`);
    expect(() => selected(dir, undefined, "draft-1-dddd")).toThrow("several runs");
  });

  it("the one that it names by workflow, folder or id", () => {
    const dir = project({ ".one": open("a"), ".two": ended("b"), "tasks/login/.two": open("c") });
    expect(["one", "two", "login", "b"].map((name) => selected(dir, name))).toEqual(["a", "c", "c", "b"]);
  });

  it("an earlier one that it names, unless that was put aside unfinished", () => {
    const dir = project({ ".two": open("a"), "former/x": ended("b"), "former/y": open("c"), "former/z": ended("d") });
    expect(["x", "d"].map((name) => selected(dir, name))).toEqual(["b", "d"]);
    expect(() => selected(dir, "c")).toThrow(/no run "c" here\. The runs are: a, b, d$/);
  });

  it("the only one, which need not be readable to be found", () => {
    const dir = project({ ".one": {} });
    for (const name of [undefined, "one"]) expect(selectRun(ALL, dir, name).folder).toBe(join(dir, ".one"));
  });
});
