import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { Git } from "../../../src/system/git.ts";
import { undoHalfMove } from "../../../src/workflows/vdd/half-move.ts";
import { commit, git, read, repository, scratch, write } from "../../support/repository.ts";

const MOVED = { "changed.txt": "new\n", "deep/[a]*.txt": "added\n" };

/** On main, with a branch that changes, adds and deletes a file, and turns a folder into a file. */
function beforeMove() {
  const dir = repository({ "changed.txt": "old\n", "gone.txt": "old\n", "was/folder.txt": "old\n" });
  git(dir, "switch", "-qc", "target");
  git(dir, "rm", "-qr", "gone.txt", "was");
  commit(dir, { ...MOVED, was: "file\n" });
  git(dir, "switch", "-q", "main");
  return dir;
}

it.each([
  [
    "some files",
    (dir) => {
      write(dir, MOVED);
      rmSync(join(dir, "gone.txt"));
    },
  ],
  ["all files and the index", (dir) => git(dir, "read-tree", "-m", "-u", "main", "target")],
])("a move that was killed after writing %s can start again", async (_, killed) => {
  const dir = beforeMove();
  killed(dir);
  await undoHalfMove(new Git(dir), "target", scratch());
  expect([git(dir, "status", "--porcelain"), read(dir, "changed.txt")]).toEqual(["", "old\n"]);
  git(dir, "merge", "-q", "--ff-only", "target");
  expect(read(dir, "was")).toBe("file\n");
});

it("leaves a person's changes, also in the files that the move writes", async () => {
  const dir = beforeMove();
  const mine = { "changed.txt": "mine\n", "gone.txt": "mine\n", "deep/a.txt": "added\n" };
  write(dir, { ...MOVED, ...mine });
  await undoHalfMove(new Git(dir), "target", scratch());
  expect(Object.keys(mine).map((path) => read(dir, path))).toEqual(Object.values(mine));
  expect(git(dir, "status", "--porcelain", "-uall")).toBe(" M changed.txt\n M gone.txt\n?? deep/a.txt");
});
