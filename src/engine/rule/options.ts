/** Separates a command's options from its operands, as `getopt` does. */
import { type Argument, names } from "./argument.ts";

export interface Options {
  operands: Argument[];
  /** Whether any of these options is given. Like every list of options here, it is separated by spaces. */
  has(options: string): boolean;
  values(options: string): Argument[];
}

/** `valued` are the options that take a value. With `leading`, the first operand ends the options. */
export function readOptions(args: readonly Argument[], valued = "", { leading = false } = {}): Options {
  const valuedOptions = names(valued);
  const given: { name: string; value: Argument | undefined }[] = [];
  const operands: Argument[] = [];
  const rest = args.toReversed();
  for (let word = rest.pop(); word && word.text !== "--"; word = rest.pop()) {
    const { text } = word;
    if (text.startsWith("--")) {
      const [start = ""] = text.split("=", 1);
      // A long option may be abbreviated.
      const valuedOption = valuedOptions.find((each) => each.startsWith(start));
      const joined = start === text ? undefined : { ...word, text: text.slice(start.length + 1) };
      given.push({ name: valuedOption ?? start, value: joined ?? (valuedOption ? rest.pop() : undefined) });
    } else if (text === "-") given.push({ name: text, value: undefined });
    else if (text.startsWith("-")) {
      for (let at = 1; at < text.length; at++) {
        const name = `-${text[at]}`;
        const takesValue = valuedOptions.includes(name);
        const joined = at + 1 < text.length ? { ...word, text: text.slice(at + 1) } : undefined;
        given.push({ name, value: takesValue ? (joined ?? rest.pop()) : undefined });
        if (takesValue) break;
      }
    } else {
      operands.push(word);
      if (leading) break;
    }
  }
  const among = (options: string): typeof given => given.filter(({ name }) => names(options).includes(name));
  return {
    operands: [...operands, ...rest.reverse()],
    has: (options) => among(options).length > 0,
    values: (options) => among(options).flatMap(({ value }) => value ?? []),
  };
}
