import { hasCode } from "../../../jvm/build/module.ts";
import { bootDocs } from "../../../jvm/upgrade/links.ts";
import { had, isManaged } from "../../../jvm/upgrade/queries.ts";
import type { Rule } from "../../../jvm/upgrade/rule.ts";

/** Flyway's module for each JDBC driver. Boot manages a module from the release in which the core lost that database. */
const MODULES: Record<string, RegExp> = {
  "flyway-database-db2": /^com\.ibm\.db2:jcc$/,
  "flyway-database-derby": /^org\.apache\.derby:derby(client)?$/,
  "flyway-database-hsqldb": /^org\.hsqldb:hsqldb$/,
  "flyway-database-oracle": /^com\.oracle[\w.]*:ojdbc/,
  "flyway-database-postgresql": /^org\.postgresql:postgresql$/,
  "flyway-firebird": /^org\.firebirdsql\.jdbc:jaybird/,
  "flyway-mysql": /:(mysql-connector-j(ava)?|mariadb-java-client)$/,
  "flyway-sqlserver": /:mssql-jdbc$/,
};

export const flywayDatabases: Rule = {
  id: "flyway-databases",
  crossing: { boot: "any" },
  source: bootDocs("how-to/pages/data-initialization"),
  build(context) {
    const { modules, build, managedBefore } = context;
    for (const module of modules.filter((each) => hasCode(each) && had(each, "org.flywaydb:flyway-core"))) {
      for (const [artifact, driver] of Object.entries(MODULES)) {
        const name = `org.flywaydb:${artifact}`;
        const used = module.resolved.find((each) => driver.test(each.name));
        // If the old Flyway already needed this module, the project does not use Flyway with this driver.
        const wasSeparate = managedBefore.dependencies.some((each) => each.name === name);
        if (!used || had(module, name) || wasSeparate || !isManaged(context, name)) continue;
        const inTests = [used, ...module.resolved.filter((each) => each.name === "org.flywaydb:flyway-core")].some(
          ({ scope }) => scope === "test",
        );
        build.addDependency(
          module,
          { name, scope: inTests ? "test" : "runtime" },
          { summary: `Add ${name}, since Flyway's core no longer supports that database` },
        );
      }
    }
  },
};
