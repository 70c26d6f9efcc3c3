/** An npm registry and a Python index on loopback. Each has one package, `shout`, which makes a text upper case. */
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { scratch, write } from "./repository.ts";

const WHEEL = "shout-1.0.0-py3-none-any.whl";

function archives() {
  const dir = scratch();
  write(dir, {
    "package/package.json": '{ "name": "shout", "version": "1.0.0" }',
    "package/index.js": "module.exports = (text) => text.toUpperCase();\n",
    "shout.py": "def shout(text):\n    return text.upper()\n",
    "shout-1.0.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: shout\nVersion: 1.0.0\n",
    "shout-1.0.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "shout-1.0.0.dist-info/RECORD": "shout.py,,\n",
  });
  execFileSync("tar", ["czf", "shout.tgz", "package"], { cwd: dir });
  execFileSync("python3", ["-m", "zipfile", "-c", WHEEL, "shout.py", "shout-1.0.0.dist-info"], { cwd: dir });
  return [readFileSync(join(dir, "shout.tgz")), readFileSync(join(dir, WHEEL))];
}

export async function packageRegistry() {
  const [tarball, wheel] = archives();
  const [files, requests] = [{}, []];
  const server = createServer((request, response) => {
    requests.push(request.url);
    const [type, body] = files[request.url] ?? [];
    if (!body) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": type, "content-length": Buffer.byteLength(body) }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const dist = {
    tarball: `${url}/shout.tgz`,
    integrity: `sha512-${createHash("sha512").update(tarball).digest("base64")}`,
  };
  const versions = { "1.0.0": { name: "shout", version: "1.0.0", dist } };
  Object.assign(files, {
    "/npm/shout": ["application/json", JSON.stringify({ name: "shout", "dist-tags": { latest: "1.0.0" }, versions })],
    "/shout.tgz": ["application/octet-stream", tarball],
    "/simple/shout/": ["text/html", `<a href="/${WHEEL}">${WHEEL}</a>`],
    [`/${WHEEL}`]: ["application/octet-stream", wheel],
  });
  const close = () => {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  };
  return { url, requests, close };
}
