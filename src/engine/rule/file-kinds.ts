/** Tells secrets, fixtures and by-products apart by their paths. Letter case is ignored, as on macOS. */

const SOURCE = /\.([cm]?[jt]sx?|py[ci]?|java|kts?|scala|groovy|go|rs|rb|php|cs|swift|exs?|c|cc|cpp|h|hpp|vue|svelte)$/i;
const SAMPLE = /[.-](example|sample|template|dist|defaults?)(\.\w+)?$|\.md$/i;
const FIXTURE = /(^|\/)(tests?|specs?|testdata|(__)?fixtures?(__)?|__tests__|examples?|samples?)\//i;
const SECRET =
  /(^|\/)(\.env([.-][^/]*)?|[^/]*\.pem|id_(rsa|ecdsa|ed25519)|\.git-credentials)\/?$|^(\/run\/)?secrets(\/|$)/i;
const BY_PRODUCTS = [
  /(^|\/)(__pycache__|node_modules|\.venv|\.(pytest|mypy|ruff)_cache|[^/]+\.egg-info|htmlcov)(\/|$)/,
  /(^|\/)\.(tox|nyc_output|gradle|hypothesis|cache|turbo|next|nuxt|svelte-kit)(\/|$)/,
  // Source folders can have these names too, so they count only at the top of a project.
  /^((packages|apps|crates)\/[^/]+\/)?(coverage|test-results|playwright-report|target|build|dist)(\/|$)/,
  /(^|\/)(\.coverage(\.[^/]+)?|\.eslintcache|(junit|coverage)\.xml|lcov\.info|cover(age)?\.out)$|\.(pyc|tsbuildinfo)$|^[^/]+\.log$/,
  /(^|\/)(\.DS_Store|4913|\.#[^/]*|#[^/]*#|\.[^/]*\.sw[a-p])$|~$/,
];

/** `path` is relative to the top of the repository, or absolute when it is outside. */
export function hasSecretName(path: string): boolean {
  return SECRET.test(path) && !SAMPLE.test(path) && !SOURCE.test(path) && !path.includes("__pycache__");
}

export function isFixture(path: string): boolean {
  return FIXTURE.test(path);
}

/** What builds, test runs and editors leave behind. Ask this only about a path that git does not track. */
export function isByProduct(path: string): boolean {
  return BY_PRODUCTS.some((pattern) => pattern.test(path));
}
