/** Names an artifact in a repository. */
export interface Coordinates {
  /** `group:artifact` */
  name: string;
  version?: string | undefined;
  type?: string | undefined;
  classifier?: string | undefined;
}

/** One release of an artifact. */
export interface Artifact extends Coordinates {
  version: string;
}

export function groupOf(name: string): string {
  return name.slice(0, name.indexOf(":"));
}

export function artifactOf(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}
