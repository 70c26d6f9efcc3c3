import { describe, expect, it } from "vitest";
import { misjudged, ruled, shell } from "./verdicts.ts";

describe("git", () => {
  it("may list, and take harmless options, but not change refs or settings", () => {
    const allow = [
      "git",
      "git --version",
      "git tag",
      "git tag -l",
      "git remote",
      "git remote -v",
      "git stash list",
      "git branch",
      "git branch -av --list",
      "git reflog",
      "git reflog show expire",
      "git worktree list",
      "git -c core.pager=cat log",
      "git -c core.pager= log",
      "git -c color.ui=never log",
      "git log a-O",
    ];
    const deny = [
      "git tag v1",
      "git tag v1-l",
      "git tag -l1",
      "git remote add a -v",
      "git remote -v update",
      "git branch a -v",
      "git branch -v a",
      "git stash push -m list",
      "git worktree add list",
      "git checkout main",
      "git checkout main --",
      "git rebase -- a",
      "git send-pack a",
    ];
    expect(
      misjudged({
        allow,
        deny,
        ask: [
          "git checkout -- pom",
          "git checkout HEAD -- pom",
          "git add pom",
          "git --git-dir a log",
          "git -c",
          "git -c core.pager=catty log",
          "git -c a.user.name=x log",
          "git -c a.core.pager=cat log",
          "git toString",
          "git --x-P log",
          "git log -1 --ext-diff",
        ],
      }),
    ).toEqual([]);
  });

  it("commits only in the role's own worktree, and reads anywhere", () => {
    const allow = ["git -C src -C .. commit", "git -C .. log", 'git -C "$PWD" commit', "git -c user.name=$a commit"];
    const deny = ["git -C src -C ../.. commit", "git -C .. add .", "git gc"];
    expect(misjudged({ allow, deny, ask: ["git -C . -C $a commit"] }, shell, { mayCommit: true })).toEqual([]);
  });

  it.each([
    ["git push", "only Gatewright pushes"],
    ["git send-pack a", "only Gatewright pushes"],
    ["git commit", "this role does not commit"],
    ["git switch a", "stays on its branch"],
    ["env -u GIT_DIR true", "GIT_DIR is not a role's to change"],
    ["echo 'a", "it cannot be checked"],
    ["cat ring", "too many links"],
  ])("and its like are denied with a reason that the model can act on: %s", (command, reason) => {
    expect(ruled(shell(command)).reason).toContain(reason);
  });
});
