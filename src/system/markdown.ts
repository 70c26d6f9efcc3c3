/** Building blocks of the reports. Escape text from a project or a log with `plain` or `mono`. */

export function plain(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\`*[\]<>&]|(?<!\w)_|_(?!\w)/g, "\\$&");
}

export function mono(text: string): string {
  const line = text.replace(/\s+/g, " ");
  const fence = "`".repeat(Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return fence.length > 1 ? `${fence} ${line} ${fence}` : `\`${line}\``;
}

/** Escapes one of our own sentences, and keeps the code in backticks as code. */
export function prose(text: string): string {
  return text
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 === 1 ? mono(part) : plain(part)))
    .join("");
}

/** Shows untrusted Markdown as a block quote, with its HTML, links and images escaped. */
export function quoted(markdown: string): string {
  const inert = (line: string): string =>
    line.replace(/`[^`]+`|[\\`<[]/g, (found) => (found.length > 1 ? found : `\\${found}`));
  return markdown
    .split(/\r\n?|\n/)
    .map((line) => `> ${inert(line)}`.trimEnd())
    .join("\n");
}

export function link(label: string, path: string): string {
  return `[${label}](${encodeURI(path).replace(/[()]/g, (bracket) => (bracket === "(" ? "%28" : "%29"))})`;
}

export function place(file: string, line: number | undefined): string {
  return mono(line === undefined ? file : `${file}:${line}`);
}

/** Anything falsy is left out, so that a part can be conditional. */
export type Part = string | false | undefined | null | 0;

export function table(header: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  const line = (cells: readonly (string | number)[]): string =>
    `| ${cells.map((cell) => String(cell).replaceAll("|", "\\|")).join(" | ")} |`;
  return rows.length === 0 ? "" : [line(header), `|${"---|".repeat(header.length)}`, ...rows.map(line)].join("\n");
}

export function bullets(items: readonly Part[]): string {
  return items.flatMap((item) => (item ? [`- ${item}`] : [])).join("\n");
}

export function blocks(...parts: Part[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** A section with nothing in it is left out. */
export function section(title: string, ...parts: Part[]): string {
  return parts.some(Boolean) ? blocks(`## ${title}`, ...parts) : "";
}

/** Put the conclusion before the first section: a terminal shows that part at the gate. */
export function report(title: string, ...parts: Part[]): string {
  return `${blocks(`# ${title}`, ...parts)}\n`;
}

/** Rounded down, so that a figure below a threshold never reads as if it met it. */
export function decimal(value: number): string {
  return (Math.floor(value * 10 + 1e-6) / 10).toFixed(1);
}

export function percent(value: number | undefined): string {
  return value === undefined ? "not assessed" : `${decimal(value)}%`;
}
