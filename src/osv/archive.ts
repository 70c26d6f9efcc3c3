import { basename } from "node:path";
import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import yauzl from "yauzl";
import { messageOf } from "../system/errors.ts";
import { distinct, toFindings } from "./findings.ts";
import { affects } from "./match.ts";
import { parseJson } from "./parse-json.ts";
import { mavenName, type OsvRecord, recordSchema } from "./record.ts";
import type { PackageVersion, Scan } from "./scan.ts";

/** Records are unpacked one at a time and only matches are kept, so this limit bounds the scan's memory use. */
const MAX_RECORD_MIB = 16;

async function readRecord(zip: yauzl.ZipFile, entry: yauzl.Entry): Promise<OsvRecord> {
  // yauzl checks an entry against its declared size, but does not check its checksum.
  if (entry.uncompressedSize > MAX_RECORD_MIB * 2 ** 20) {
    throw new Error(`${entry.fileName} is over the limit of ${MAX_RECORD_MIB} MiB for one record`);
  }
  const bytes = await buffer(await zip.openReadStreamPromise(entry));
  if (crc32(bytes) !== entry.crc32) throw new Error(`${entry.fileName} is damaged: its checksum is wrong`);
  return parseJson(bytes.toString("utf8"), recordSchema, entry.fileName);
}

async function* readRecords(path: string, signal: AbortSignal): AsyncGenerator<OsvRecord> {
  try {
    const zip = await yauzl.openPromise(path);
    for await (const entry of zip.eachEntry()) {
      signal.throwIfAborted();
      if (entry.fileName.endsWith(".json")) yield await readRecord(zip, entry);
    }
  } catch (error) {
    signal.throwIfAborted();
    throw new Error(`Cannot read the OSV archive ${path}: ${messageOf(error)}`, { cause: error });
  }
}

/** Scans against OSV's `Maven/all.zip`. One unreadable record fails the scan, since it might have been a match. */
export async function scanArchive(
  packages: readonly PackageVersion[],
  archivePath: string,
  signal: AbortSignal,
): Promise<Scan> {
  const matches = new Map<PackageVersion, OsvRecord[]>(distinct(packages).map((used) => [used, []]));
  let newest: number | undefined;
  for await (const record of readRecords(archivePath, signal)) {
    const names = new Set(record.affected?.flatMap((entry) => mavenName(entry) ?? []));
    if (names.size === 0) continue;
    newest = Math.max(newest ?? Number.NEGATIVE_INFINITY, Date.parse(record.modified));
    for (const [used, records] of matches) {
      if (names.has(used.name) && affects(record, used)) records.push(record);
    }
  }
  if (newest === undefined) {
    throw new Error(`The OSV archive ${archivePath} holds no Maven record. Download OSV's Maven/all.zip instead`);
  }
  return {
    source: `OSV archive ${basename(archivePath)}`,
    dataDate: new Date(newest).toISOString().slice(0, 10),
    findings: toFindings(matches),
  };
}
