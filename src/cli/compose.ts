/** Asks at a terminal for a text of any number of lines: typed, pasted, or written in the user's editor. */
import { createInterface, type Key } from "node:readline";
import { editText } from "./editor.ts";
import { printable, type Screen } from "./screen.ts";

const HINT = "Enter sends, Ctrl-J starts a new line, Ctrl-G opens your editor, Esc leaves";
const BRACKETED_PASTE = { on: "\x1b[?2004h", off: "\x1b[?2004l" };
/** In a terminal that does not mark a paste, a line break that more input follows so soon is part of one. */
const PASTE_GAP_MS = 50;

interface Typed {
  action: "send" | "edit" | "leave";
  text: string;
}

function readTyped(heading: string, start: string, screen: Screen, signal: AbortSignal): Promise<Typed> {
  const { stdin: input, stdout: output } = process;
  const prompt = `${screen.paint("cyan", "│")}  `;
  const reader = createInterface({ input, output, prompt, historySize: 0, escapeCodeTimeout: PASTE_GAP_MS });
  const lines = start.split("\n");
  const last = printable(lines.pop() ?? "");
  output.write(BRACKETED_PASTE.on);
  screen.print([heading, ...lines.map((line) => prompt + printable(line))].join("\n"));
  reader.prompt();
  reader.write(last);
  let action: Typed["action"] = "leave";
  let isPasting = false;
  let sending: NodeJS.Timeout | undefined;
  const text = (): string => [...lines, reader.line].join("\n").trimEnd();
  const end = (chosen: Typed["action"]): void => {
    action = chosen;
    reader.close();
  };
  const leave = (): void => end("leave");
  const onKey = (_: string | undefined, { name, ctrl }: Key): void => {
    clearTimeout(sending);
    if (name === "paste-start" || name === "paste-end") isPasting = name === "paste-start";
    else if (isPasting) return;
    else if (name === "escape") leave();
    else if (ctrl && name === "g") end("edit");
    else if (name === "return" && text()) sending = setTimeout(() => end("send"), PASTE_GAP_MS);
  };
  reader.on("line", (line) => {
    lines.push(line);
    reader.prompt();
  });
  reader.on("SIGINT", leave);
  input.on("keypress", onKey);
  signal.addEventListener("abort", leave);
  return new Promise((resolve) =>
    reader.once("close", () => {
      clearTimeout(sending);
      input.off("keypress", onKey);
      signal.removeEventListener("abort", leave);
      output.write(`${BRACKETED_PASTE.off}\n`);
      resolve({ action, text: text().replace(/^\n+/, "") });
    }),
  );
}

/** Returns `undefined` when the person leaves. What comes back from the editor is shown, and sent with Enter. */
export async function compose(
  message: string,
  screen: Screen,
  signal: AbortSignal,
  initial = "",
): Promise<string | undefined> {
  const heading = `${screen.paint("cyan", "◆")}  ${message}\n   ${screen.paint("dim", HINT)}`;
  for (let start = initial; !signal.aborted; ) {
    const { action, text } = await readTyped(heading, start, screen, signal);
    if (action !== "edit") return action === "send" ? text : undefined;
    const edited = editText(text);
    if (edited === undefined)
      screen.print(`  ${screen.paint("red", "✗")} The editor failed. Check $VISUAL and $EDITOR.`);
    start = edited ?? text;
  }
  return undefined;
}
