import { describe, expect, test } from "vitest";
import { pathOf, runSample, sideOf } from "./sample.ts";
import { SAMPLES } from "./samples/index.ts";

describe.each([
  ["LF", "\n"],
  ["CRLF", "\r\n"],
])("in a file with %s", (_, newline) => {
  test.each(SAMPLES.map((sample) => [sample.name, sample] as const))("%s", async (_, sample) => {
    const { files, findings } = await runSample(sample, newline);
    expect(files[pathOf(sample)]).toBe(sideOf(sample.diff, "after").replaceAll("\n", newline));
    expect(findings.map(({ message }) => message)).toEqual(
      (sample.findings ?? []).map((each) => expect.stringMatching(each)),
    );
  });
});
