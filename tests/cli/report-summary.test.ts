import { expect, it } from "vitest";
import { eventLine } from "../../src/cli/event-lines.ts";
import { summarize } from "../../src/cli/report-summary.ts";
import { bullets, mono, plain, report, table } from "../../src/system/markdown.ts";

const look = (width) => ({ width, paint: (_, text) => text });

it("wraps to the terminal's width, with table values under one another", () => {
  const markdown = report(
    "Title",
    table(["Fact", "Found"], [["Tests", "one two three four five six"]]),
    bullets(["seven eight nine ten eleven twelve"]),
  );
  expect(summarize(markdown, look(33)).split("\n")).toEqual([
    "  Title",
    "",
    "  Tests   one two three four",
    "          five six",
    "",
    "  • seven eight nine ten eleven",
    "    twelve",
  ]);
});

it("shows a project's text as it was, whatever markup it holds", () => {
  const text = "a|b **c** <d> [e](f) `g` snake_case \\";
  expect(summarize(report("T", table(["", ""], [["x", plain(text)]]), mono("a`b")), look(100))).toBe(
    `  T\n\n  x   ${text}\n\n  a\`b`,
  );
});

it("lays out nested lists, quotes and code that holds a blank line, and stops at the first section", () => {
  const markdown = "# T\n\n1. one\n   - two\n\n> a &amp; [b](c)\n\n```\nx\n\n| y\n```\n\n## More\n\nz\n";
  expect(
    summarize(markdown, look(80))
      .split("\n")
      .map((line) => line.trimEnd()),
  ).toEqual([...["  T", "", "  1. one", "     • two", "", "  > a & b", ""], ...["    x", "", "    | y"]]);
});

it("lets no control character of a build reach the terminal", () => {
  const event = { type: "step-ended", title: "Build", status: "finished", seconds: 65, note: "red\x1b[2J\x07" };
  expect(eventLine(event, look(80))).toBe("  ✓ Build: red[2J  1 min 05 s");
});
