import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { entryIn } from "../engine/entry.ts";
import { git, read } from "../support/repository.ts";
import { withSubmodules } from "../support/submodules.ts";

it("fills a worktree's submodules from the checkout, nested ones too, and leaves empty ones empty", async () => {
  const { dir, sources } = withSubmodules();
  for (const source of sources) rmSync(source, { recursive: true });
  const config = read(dir, ".git/config");
  const { work, told } = entryIn(dir);
  const own = await work().worktree({ commit: "main" });
  expect([read(own.dir, "lib/inner/inner.txt"), existsSync(join(own.dir, "unused/.git"))]).toEqual(["inner", false]);
  expect([git(own.dir, "status", "--porcelain"), read(dir, ".git/config"), told("warning")]).toEqual(["", config, []]);
  expect(await own.snapshot()).toBe(await own.treeOf("HEAD"));
});
