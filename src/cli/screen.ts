const CODES = {
  bold: [1, 22],
  dim: [2, 22],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  cyan: [36, 39],
} as const;

export type Style = keyof typeof CODES;

/** What rendering needs to know of a terminal. */
export interface Terminal {
  width: number;
  paint: (style: Style, text: string) => string;
}

/** Text from a build or a project must not be able to move the cursor or retitle the window. */
export function printable(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes.
  return text.replace(/[\x00-\x08\x0b-\x1f\x7f-\x9f]/g, "");
}

export function clip(text: string, width: number): string {
  return text.length > width ? `${text.slice(0, Math.max(0, width - 1))}…` : text;
}

/** A stream for people, with at most one live line below what was printed. */
export class Screen implements Terminal {
  readonly isLive: boolean;
  readonly #stream: NodeJS.WriteStream;
  readonly #hasColour: boolean;
  #showsLiveLine = false;

  constructor(stream: NodeJS.WriteStream) {
    this.#stream = stream;
    this.isLive = stream.isTTY === true && process.env.TERM !== "dumb";
    this.#hasColour = this.isLive && !process.env.NO_COLOR;
  }

  get width(): number {
    return this.isLive ? this.#stream.columns || 80 : Number.POSITIVE_INFINITY;
  }

  readonly paint = (style: Style, text: string): string =>
    this.#hasColour && text ? `\x1b[${CODES[style][0]}m${text}\x1b[${CODES[style][1]}m` : text;

  print(text: string): void {
    this.live("");
    this.#stream.write(`${text}\n`);
  }

  /** Replaces the live line. An empty text removes it. */
  live(text: string): void {
    if (this.isLive && (text || this.#showsLiveLine)) this.#stream.write(`\r${text}\x1b[K`);
    this.#showsLiveLine = text !== "";
  }
}
