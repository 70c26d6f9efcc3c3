/** `4.2 s`, `48 s`, `3 min 05 s`, `2 h 10 min` */
export function duration(seconds: number): string {
  if (seconds < 9.95) return `${seconds.toFixed(1)} s`;
  const whole = Math.round(seconds);
  const pad = (value: number): string => String(Math.floor(value) % 60).padStart(2, "0");
  if (whole < 60) return `${whole} s`;
  return whole < 3600
    ? `${Math.floor(whole / 60)} min ${pad(whole)} s`
    : `${Math.floor(whole / 3600)} h ${pad(whole / 60)} min`;
}

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount} ${amount === 1 ? noun : plural}`;
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `pom.xml:12`, or the file alone if there is no line. */
export function fileAndLine(file: string, line: number | undefined): string {
  return line ? `${file}:${line}` : file;
}

/** `a, b and 3 more` */
export function some(items: readonly string[], most: number): string {
  const shown = items.slice(0, most).join(", ");
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}

/** Quotes a word for a shell if it needs that. Use it only for commands that we print, never for ones that we run. */
export function typed(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
