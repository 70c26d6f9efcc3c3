import { describe, expect, it } from "vitest";
import { parseList } from "../../src/fleet/list.ts";

const members = (text) => parseList(text, "/lists").map(({ member }) => member);

describe("a fleet's list", () => {
  it("reads the same however it was saved", () => {
    const clean = members('https://host/a.git\n"../my app" v1 services/b\n');
    expect(clean).toMatchObject([
      { id: expect.stringMatching(/^a-\w{6}$/), source: "https://host/a.git", ref: undefined, subfolder: "" },
      { source: "/my app", ref: "v1", subfolder: "services/b" },
    ]);
    expect(
      members('\ufeff# ours\r\n\r\n  https://host/a.git  HEAD . # main\r\n\t"../my app"   v1\t./services/b/ \r\n'),
    ).toEqual(clean);
  });

  it.each([
    ["https://host/a.git\nhttps://token@host/a/", "a duplicate of line 1"],
    ["--upload-pack=touch", "cannot start with a dash"],
    ["a --orphan", "cannot start with a dash"],
    ["a main ../b", "outside the repository"],
    ["a b c d", "more than"],
  ])("gives %j a reason", (text, fault) => {
    expect(members(text).at(-1).fault).toContain(fault);
  });

  it("tells one repository's refs and subfolders apart", () => {
    expect(members("a\na v1\na v1 b").filter(({ fault }) => !fault)).toHaveLength(3);
  });

  it("keeps credentials out of what is stored", () => {
    const sources = members("https://me:p@ss@host/a\nhttps://token@host/b\nssh://git:pw@host/c\ngit@host:d").map(
      ({ source }) => source,
    );
    expect(sources).toEqual(["https://host/a", "https://host/b", "ssh://git@host/c", "git@host:d"]);
  });
});
