import { commit, git, repository } from "./repository.ts";

/** Adds the submodule `lib`, which has the submodule `inner`, and the submodule `unused`, which is left empty. */
export function withSubmodules(dir = repository()) {
  const [lib, inner] = [repository(), repository({ "inner.txt": "inner" })];
  const submodule = (into, ...args) => git(into, "-c", "protocol.file.allow=always", "submodule", "-q", ...args);
  submodule(lib, "add", inner, "inner");
  commit(lib);
  submodule(dir, "add", lib, "lib");
  submodule(dir, "add", inner, "unused");
  commit(dir);
  submodule(dir, "update", "--init", "--recursive");
  submodule(dir, "deinit", "unused");
  return { dir, sources: [lib, inner] };
}
