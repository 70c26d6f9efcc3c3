import { expect, test } from "vitest";
import { splitWords } from "../../src/system/shell-words.ts";

test.each([
  ["", []],
  [" \t", []],
  ["opencode acp", ["opencode", "acp"]],
  [`  "my agent"  --flag='a b'"c" ''`, ["my agent", "--flag=a bc", ""]],
  ["-Pci\r\n\t-Dtext='a\n\tb'\u00a0-o", ["-Pci", "-Dtext=a\n\tb", "-o"]],
  [`-Dname="é 😀" "it's"`, ["-Dname=é 😀", "it's"]],
])("splits %j at spaces outside quotes", (line, words) => {
  expect(splitWords(line, { backslash: "escape" })).toEqual(words);
  expect(splitWords(line, { backslash: "text" })).toEqual(words);
});

test.each([
  "-Dx=$y -Drevision=${revision} $(id) `id` $((1 + 2)) ~ {a,b}",
  "! -P !profile -Dtest=A#b #c * ? [a]",
  "-Durl=jdbc:h2:mem:a;MODE=x&b=(c) | > out 2>&1 <<END (",
  "A=b if time [[ done",
])("takes the shell syntax in %s as plain text", (line) => {
  expect(splitWords(line, { backslash: "escape" })).toEqual(line.split(" "));
  expect(splitWords(line, { backslash: "text" })).toEqual(line.split(" "));
});

test("lets a backslash escape the next character, and in double quotes only a quote or a backslash", () => {
  const words = splitWords(String.raw`a\ b "c\"d\e\$\\" 'f\' $'\n'`, { backslash: "escape" });
  expect(words).toEqual(["a b", 'c"d\\e\\$\\', "f\\", "$\\n"]);
});

test("keeps every backslash when it is plain text", () => {
  const words = splitWords(String.raw`-Ddir=C:\a\ "\\host\b c\" -Dpattern=\d+`, { backslash: "text" });
  expect(words).toEqual(["-Ddir=C:\\a\\", "\\\\host\\b c\\", "-Dpattern=\\d+"]);
});

test.each(["agent 'open", 'agent "open', String.raw`"a\"`])("refuses the open quote in %s", (line) => {
  expect(() => splitWords(line, { backslash: "escape" })).toThrow(`A quote is not closed in: ${line}`);
});
