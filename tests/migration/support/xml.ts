/** Pieces of a POM, for `pomWith`'s second parameter. Artifacts are `group:artifact[:version]`. */
export function coordinates(artifact: string): string {
  const [groupId, artifactId, version] = artifact.split(":");
  return `<groupId>${groupId}</groupId><artifactId>${artifactId}</artifactId>${version ? `<version>${version}</version>` : ""}`;
}

export function parent(artifact: string): string {
  return `  <parent>${coordinates(artifact)}</parent>\n`;
}

export function properties(values: Record<string, string>): string {
  const lines = Object.entries(values).map(([name, value]) => `    <${name}>${value}</${name}>\n`);
  return `  <properties>\n${lines.join("")}  </properties>\n`;
}

export function bom(artifact: string): string {
  const dependency = `<dependency>${coordinates(artifact)}<type>pom</type><scope>import</scope></dependency>`;
  return `  <dependencyManagement><dependencies>${dependency}</dependencies></dependencyManagement>\n`;
}

export function plugin(artifact: string, more = ""): string {
  return `  <build><plugins><plugin>${coordinates(artifact)}${more}</plugin></plugins></build>\n`;
}
