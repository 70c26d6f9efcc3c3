export function dependency(coordinates, more = "") {
  const [group, artifact, version] = coordinates.split(":");
  return `<dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId>${version ? `<version>${version}</version>` : ""}${more}</dependency>`;
}

export function bootParent(version) {
  return `<parent><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId><version>${version}</version><relativePath/></parent>`;
}

export function pom(body = "", artifact = "app") {
  return `<project>\n  <modelVersion>4.0.0</modelVersion>\n  <groupId>com.example</groupId>\n  <artifactId>${artifact}</artifactId>\n  <version>1</version>\n  ${body}\n</project>\n`;
}

/** The build-helper plugin, with the folders that each of its goals adds. */
export function addedFolders(byGoal) {
  const executions = Object.entries(byGoal).map(
    ([goal, dirs]) =>
      `<execution><id>${goal}</id><goals><goal>${goal}</goal></goals><configuration><sources>${dirs.map((dir) => `<source>${dir}</source>`).join("")}</sources></configuration></execution>`,
  );
  return `<plugin><groupId>org.codehaus.mojo</groupId><artifactId>build-helper-maven-plugin</artifactId><version>3.6.0</version><executions>${executions.join("")}</executions></plugin>`;
}
