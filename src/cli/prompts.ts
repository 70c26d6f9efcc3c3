/** Asks at a terminal for a choice, or for one line. Each returns `undefined` when the person cancels. */
import { isCancel, select, text } from "@clack/prompts";

export async function pick<T extends string>(
  message: string,
  options: Record<T, string>,
  signal: AbortSignal,
  initial?: string,
): Promise<T | undefined> {
  const keys = Object.keys(options).filter((key): key is T => key in options);
  const picked = await select<string>({
    message,
    signal,
    initialValue: initial,
    options: keys.map((value) => ({ value, label: options[value] })),
  });
  return keys.find((key) => key === picked);
}

export async function write(message: string, signal: AbortSignal, initialValue?: string): Promise<string | undefined> {
  const written = await text({
    message,
    signal,
    initialValue,
    validate: (value) => (value?.trim() ? undefined : "Type something, or press Esc to leave"),
  });
  return isCancel(written) ? undefined : written;
}
