/** In a pattern, `*` stands for any text. Letter case does not count. */
export function matchesAny(name: string, patterns: readonly string[]): boolean {
  const literal = (part: string): string => part.replace(/[^\w ]/g, "\\$&");
  return patterns.some((pattern) =>
    new RegExp(`^${pattern.trim().split(/\*+/).map(literal).join(".*")}$`, "i").test(name),
  );
}
