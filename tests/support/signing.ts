import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { git, read, scratch, write } from "./repository.ts";

/** Makes a new SSH key, and has the repository sign and verify its commits with it. Returns the key's path. */
export function signWithNewKey(dir) {
  const key = join(scratch(), "key");
  execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-C", "test", "-f", key]);
  write("/", { [`${key}.allowed`]: `* ${read(`${key}.pub`)}` });
  const settings = {
    "gpg.format": "ssh",
    "gpg.ssh.allowedSignersFile": `${key}.allowed`,
    "user.signingkey": key,
    "commit.gpgsign": "true",
  };
  for (const setting of Object.entries(settings)) git(dir, "config", ...setting);
  return key;
}
