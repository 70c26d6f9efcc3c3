import * as z from "zod/mini";
import { request, type Server, serverAt } from "./client.ts";
import { distinct, toFindings } from "./findings.ts";
import { type OsvRecord, recordSchema } from "./record.ts";
import type { PackageVersion, Scan } from "./scan.ts";

const MAX_BATCH_SIZE = 1000;
const MAX_PAGES = 50;
const CONCURRENT_REQUESTS = 8;

const batchSchema = z.object({
  results: z.array(
    z.object({
      vulns: z.nullish(z.array(z.object({ id: z.string() }))),
      next_page_token: z.nullish(z.string()),
    }),
  ),
});

interface Query {
  used: PackageVersion;
  ids: Set<string>;
  pageToken?: string;
}

/** Adds one page of ids to each query, and returns the queries that have more. */
async function readPage(server: Server, batch: readonly Query[], signal: AbortSignal): Promise<Query[]> {
  const queries = batch.map(({ used, pageToken }) => ({
    package: { ecosystem: "Maven", name: used.name },
    version: used.version,
    page_token: pageToken,
  }));
  const { results } = await request(server, { path: "/v1/querybatch", body: { queries }, signal }, batchSchema);
  if (results.length !== batch.length) {
    throw new Error(`OSV at ${server.address} gave ${results.length} results for ${batch.length} queries`);
  }
  return batch.flatMap((query, index) => {
    for (const { id } of results[index]?.vulns ?? []) query.ids.add(id);
    const pageToken = results[index]?.next_page_token;
    return pageToken ? [{ ...query, pageToken }] : [];
  });
}

async function readAllPages(server: Server, batch: readonly Query[], signal: AbortSignal): Promise<void> {
  let open = batch;
  for (let page = 0; open.length > 0; page++) {
    if (page === MAX_PAGES) throw new Error(`OSV at ${server.address} still had results after ${MAX_PAGES} pages`);
    open = await readPage(server, open, signal);
  }
}

async function readRecords(server: Server, ids: Set<string>, outer: AbortSignal): Promise<Map<string, OsvRecord>> {
  const records = new Map<string, OsvRecord>();
  const finished = new AbortController();
  const signal = AbortSignal.any([outer, finished.signal]);
  const sharedQueue = ids.values();
  const work = async (): Promise<void> => {
    for (const id of sharedQueue) {
      records.set(id, await request(server, { path: `/v1/vulns/${encodeURIComponent(id)}`, signal }, recordSchema));
    }
  };
  try {
    await Promise.all(Array.from({ length: CONCURRENT_REQUESTS }, work));
  } finally {
    // When one request fails, stop the other workers.
    finished.abort();
  }
  return records;
}

/**
 * Scans with the OSV API at `url`. The server receives the packages' names and versions, and decides which records
 * match.
 */
export async function scanOnline(
  packages: readonly PackageVersion[],
  options: { url: string; signal: AbortSignal },
): Promise<Scan> {
  const server = serverAt(options.url);
  const queries = distinct(packages).map((used): Query => ({ used, ids: new Set() }));
  for (let start = 0; start < queries.length; start += MAX_BATCH_SIZE) {
    await readAllPages(server, queries.slice(start, start + MAX_BATCH_SIZE), options.signal);
  }
  const records = await readRecords(server, new Set(queries.flatMap(({ ids }) => [...ids])), options.signal);
  const matches = new Map(queries.map(({ used, ids }) => [used, [...ids].flatMap((id) => records.get(id) ?? [])]));
  return {
    source: `OSV at ${server.address}`,
    dataDate: new Date().toISOString().slice(0, 10),
    findings: toFindings(matches),
  };
}
