import { createServer, type ServerResponse } from "node:http";
import { compareVersions, lineOf } from "../src/jvm/version.ts";

const CENTRAL = "https://repo.maven.apache.org/maven2";

export interface Mirror {
  /** The text of a `settings.xml` that sends every request here. */
  settings: string;
  close(): void;
}

function withoutLaterPatches(metadata: string, boot: string): string {
  return metadata.replace(/<version>([^<]+)<\/version>/g, (element, version: string) =>
    lineOf(version) === lineOf(boot) && compareVersions(version, boot) > 0 ? "" : element,
  );
}

/** It relays, since OpenRewrite's own client follows no redirect to HTTPS. */
async function answer(path: string, response: ServerResponse, boot: string): Promise<void> {
  const upstream = await fetch(CENTRAL + path);
  const body = Buffer.from(await upstream.arrayBuffer());
  const listsBoot = /^\/org\/springframework\/boot\/[^/]+\/maven-metadata\.xml$/.test(path);
  response.writeHead(upstream.status).end(listsBoot ? withoutLaterPatches(body.toString(), boot) : body);
}

/**
 * Maven Central on loopback, where `boot` is the newest patch of its line: OpenRewrite always takes the newest. It also
 * counts the folders of the local repository as versions, so the settings name a separate one.
 */
export async function startPinnedMirror(boot: string, localRepository: string): Promise<Mirror> {
  const server = createServer(({ url = "/" }, response) => {
    answer(url, response, boot).catch(() => response.writeHead(502).end());
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const address = server.address();
  if (!address || typeof address === "string") throw new Error("The mirror has no port");
  const mirror = `<id>central</id><mirrorOf>*</mirrorOf><url>http://127.0.0.1:${address.port}</url>`;
  return {
    settings: `<settings><localRepository>${localRepository}</localRepository><mirrors><mirror>${mirror}</mirror></mirrors></settings>`,
    close: () => server.close(),
  };
}
