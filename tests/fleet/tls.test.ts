/** The development server has neither TLS nor API keys, so a gateway on loopback demands both in front of it. */
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { connect, createSecureServer } from "node:http2";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { commandIn } from "../support/command.ts";
import { ends, temporal } from "../support/fleet.ts";
import { filesOf, read, repository, scratch, until, write } from "../support/repository.ts";
import { requireTools } from "../support/tools.ts";

const KEY = "dummy-api-key";
const NAME = "temporal.test";

function certificates() {
  const dir = scratch();
  const make = (name, ...more) => {
    const request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "2", "-subj", `/CN=${name}`];
    execFileSync("openssl", [...request, "-keyout", `${name}.key`, "-out", `${name}.crt`, ...more], {
      cwd: dir,
      stdio: "pipe",
    });
  };
  const leaf = ["-CA", "ca.crt", "-CAkey", "ca.key", "-addext", "basicConstraints=CA:FALSE"];
  make("ca");
  for (const name of ["server", "client"]) make(name, ...leaf, "-addext", `subjectAltName=DNS:${NAME}`);
  return dir;
}

function relay(upstream, stream, headers) {
  const call = upstream.request({ ...headers, ":scheme": "http" });
  const trailers = {};
  for (const each of [call, stream]) each.on("error", () => undefined);
  stream.on("close", () => call.close()).pipe(call);
  call.on("trailers", (last) => Object.assign(trailers, last));
  call.on("response", (first) => {
    if (stream.destroyed) return;
    if (first["grpc-status"]) return stream.respond(first, { endStream: true });
    stream.respond(first, { waitForTrailers: true });
    call.pipe(stream.on("wantTrailers", () => stream.sendTrailers(trailers)));
  });
}

async function gateway(address, dir) {
  const upstream = connect(`http://${address}`).on("error", () => undefined);
  const [key, cert, ca] = ["server.key", "server.crt", "ca.crt"].map((name) => read(dir, name));
  const server = createSecureServer({ key, cert, ca, requestCert: true, rejectUnauthorized: true });
  server.on("stream", (stream, headers) => {
    if (headers.authorization === `Bearer ${KEY}`) return relay(upstream, stream, headers);
    const connectionError = { "content-type": "application/grpc", "grpc-status": "16", "grpc-message": "Wrong key" };
    stream.respond(connectionError, { endStream: true });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    upstream.destroy();
  });
  return `127.0.0.1:${server.address().port}`;
}

describe.runIf(requireTools("temporal", "openssl"))("a fleet behind mutual TLS and an API key", () => {
  it("is refused a wrong key, waits for a worker, and stores no key", { timeout: 180_000 }, async () => {
    const [{ server, store, worker }, certs, dir] = [await temporal(), certificates(), scratch()];
    const flags = ["--temporal", await gateway(server.address, certs), "--store", store];
    const env = {
      TEMPORAL_API_KEY: KEY,
      TEMPORAL_TLS_SERVER_NAME: NAME,
      TEMPORAL_TLS_SERVER_CA_CERT_PATH: join(certs, "ca.crt"),
      TEMPORAL_TLS_CLIENT_CERT_PATH: join(certs, "client.crt"),
      TEMPORAL_TLS_CLIENT_KEY_PATH: join(certs, "client.key"),
    };
    write(dir, { "list.txt": repository() });
    const run = (more) => commandIn(dir, { env: { ...env, ...more } }).launch("fleet", "run", "list.txt", ...flags);
    expect(await run({ TEMPORAL_API_KEY: "other" }).ended).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("Wrong key"),
    });

    const running = run();
    await until(() => running.output.stdout.includes("no worker is listening yet"));
    worker(flags, env);
    // Only a worker looks into the repository.
    expect(await ends(1, running)).toContain("no pom.xml");
    expect(Object.values(filesOf(dir)).join()).not.toContain(KEY);
  });
});
