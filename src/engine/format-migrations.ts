/** How a file that an older release stored is brought up to `FORMAT_VERSION`. This happens in memory, on each read. */

export type StoredKind = "run" | "phase" | "decision";
export type StoredData = Record<string, unknown>;

/** Converts each kind of file by one format version. Leave out a kind that did not change. */
type FormatMigration = Partial<Record<StoredKind, (data: StoredData) => StoredData>>;

/** By the format version that each converts from. Whoever raises `FORMAT_VERSION` adds one here. */
export const FORMAT_MIGRATIONS: Readonly<Record<number, FormatMigration>> = {};
