import { describe, expect, it } from "vitest";
import { compareVersions, isDateLike, isPreRelease, lineOf, majorOf, stableUpgrades } from "../../src/jvm/version.ts";

describe("Maven's version order", () => {
  it.each([
    ["numbers by value", "1.2 1.9 1.10 2 10"],
    ["numbers beyond 64 bits", "1.99999999999999999998 1.99999999999999999999"],
    ["known qualifiers, then unknown ones", "1-alpha 1-beta 1-milestone 1-rc 1-SNAPSHOT 1 1-sp 1-abc 1-xyz 1-1 1.1"],
    ["milestones by number", "9.0.0.M2 9.0.0.M10 9.0.0.RC1 9.0.0 9.0.1"],
    ["a snapshot before its pre-release", "2.0-beta9-SNAPSHOT 2.0-beta9 2.0-rc1"],
    ["a bare short form as an unknown qualifier", "1-a1 1 1-a"],
  ])("ranks %s", (_behaviour, ascending) => {
    const versions = ascending.split(" ");
    for (const [i, a] of versions.entries()) {
      expect(
        versions.map((b) => compareVersions(a, b)),
        a,
      ).toEqual(versions.map((_, j) => Math.sign(i - j)));
    }
  });

  it.each([
    ["1", "1.0.0"],
    ["1.01", "1.1"],
    ["5.3.0.RELEASE", "5.3"],
    ["6.1.Final", "6.1-ga"],
    ["1-CR1", "1-rc-1"],
    ["9.0.0.M1", "9.0.0-milestone-1"],
  ])("holds %s and %s equal", (a, b) => {
    expect([compareVersions(a, b), compareVersions(b, a)]).toEqual([0, 0]);
  });
});

it.each([
  ["3.5.6", "3.5", 3],
  ["4.1-M1", "4.1", 4],
  ["25", "25", 25],
])("puts %s on the line %s of major %i", (version, line, major) => {
  expect([lineOf(version), majorOf(version)]).toEqual([line, major]);
});

it.each(["4.1.0-M1", "2.0-beta9", "1.0-SNAPSHOT", "7.0.0.CR1", "1.0b2", "13.1.0.jre11-preview", "25-ea+3"])(
  "knows %s as a pre-release",
  (version) => expect(isPreRelease(version)).toBe(true),
);

it.each(["3.5.6", "5.3.0.RELEASE", "6.6.1.Final", "33.0-android", "9.4.57.v20241219", "1.1.4c"])(
  "knows %s as a release",
  (version) => expect(isPreRelease(version)).toBe(false),
);

it.each([
  ["20040616", true],
  ["20030203.000550", true],
  ["2025.0.0", false],
  ["3.2.2", false],
])("tells whether %s is date-like", (version, expected) => {
  expect(isDateLike(version)).toBe(expected);
});

describe("stable upgrades", () => {
  it.each([
    ["come newest first", "1.2", "1.1 1.2.0 1.9 1.10", "1.10 1.9"],
    ["leave out pre-releases", "4.0.0", "4.0.1 4.1.0-M1 4.1.0-SNAPSHOT", "4.0.1"],
    ["leave out date-like and unnumbered versions", "3.2", "20040616 r09 3.2.2", "3.2.2"],
    ["keep the flavour", "32.0-jre", "33.0-android 33.0-jre 34.0", "33.0-jre"],
    ["keep the Java flavour", "12.2.jre11", "12.4.jre8 12.4.jre11", "12.4.jre11"],
    ["outlive a RELEASE suffix", "5.2.9.RELEASE", "5.3.0", "5.3.0"],
    ["lead from a milestone to its release", "4.0.0-M1", "4.0.0-M2 4.0.0", "4.0.0"],
  ])("%s", (_behaviour, current, available, expected) => {
    expect(stableUpgrades(current, available.split(" "))).toEqual(expected.split(" "));
  });
});
