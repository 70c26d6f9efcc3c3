import type { Child } from "hono/jsx";
import { count } from "../../system/wording.ts";
import type { ChangedFile, Changes, Patch } from "../views.ts";
import type { Element } from "./format.ts";
import { Pill } from "./run-frame.tsx";

const SIGNS = { hunk: "", same: "", added: "+", removed: "−" };

/** Invisible characters, and those that reverse the text's direction, can make code look like different code. */
function visible(text: string): string {
  const code = (character: string): string =>
    (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
  return text.replace(/\r$/, "␍").replace(/(?!\t)[\p{Cc}\p{Cf}]/gu, (character) => `⟨U+${code(character)}⟩`);
}

export function PatchLines({ lines, isCut }: Patch): Element {
  return (
    <div class="patch">
      {lines.map(({ kind, before, after, text }) => (
        <div class={kind}>
          <span>{before}</span>
          <span>{after}</span>
          <span>{SIGNS[kind]}</span>
          <code>{visible(text)}</code>
        </div>
      ))}
      {isCut && <p class="empty">The rest of this file's diff is too long to show. Use git diff with the ids above.</p>}
    </div>
  );
}

function Counts({ added, removed }: { added: number; removed: number }): Element {
  return (
    <span class="counts">
      <span class="good">{`+${added}`}</span> <span class="bad">{`−${removed}`}</span>
    </span>
  );
}

/** `unsent` is shown in place of a patch that was not sent with the list of files. */
export function Diff({ changes, unsent }: { changes: Changes; unsent: (file: ChangedFile) => Child }): Element {
  const { base, tree, files } = changes;
  const total = (key: "added" | "removed"): number => files.reduce((sum, file) => sum + file[key], 0);
  return (
    <div>
      <p class="muted">
        {`${files.length === 0 ? "No file differs" : `${count(files.length, "file")} changed`} from the commit `}
        <code>{base.slice(0, 10)}</code> to the tree <code>{tree.slice(0, 10)}</code>{" "}
        {files.length > 0 && <Counts added={total("added")} removed={total("removed")} />}
      </p>
      {files.map((file) => (
        <details class="fold" open key={`${tree} ${file.path}`}>
          <summary>
            <span class="name">
              {visible(file.renamedFrom === undefined ? file.path : `${file.renamedFrom} → ${file.path}`)}
            </span>
            {file.remarks.map((text) => (
              <Pill text={text} tone="quiet" />
            ))}
            <Counts {...file} />
          </summary>
          {file.patch ? <PatchLines {...file.patch} /> : unsent(file)}
        </details>
      ))}
    </div>
  );
}
