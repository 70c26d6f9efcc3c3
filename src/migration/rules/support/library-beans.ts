import type { ClassCode, DeclaredMember } from "../../../jvm/jars/class-code.ts";
import { packageOf, simpleNameOf } from "../../../jvm/jars/class-names.ts";
import type { Classpath } from "../../../jvm/jars/classpath.ts";
import type { Jar } from "../../../jvm/jars/jar.ts";
import { isBoot } from "../../../jvm/stack.ts";
import { registrationsOf } from "../../link/registrations.ts";

interface LibraryBean {
  jar: Jar;
  /** The auto-configuration, and the class in it that has the method. They may be the same. */
  outer: ClassCode;
  type: ClassCode;
  method: DeclaredMember;
}

function beansOf(jar: Jar, configuration: string): LibraryBean[] {
  const outer = jar.code(configuration);
  if (!outer) return [];
  const nested = (jar.packages.get(packageOf(configuration)) ?? "")
    .split(" ")
    .filter((each) => each.startsWith(`${simpleNameOf(configuration)}$`))
    .flatMap((each) => jar.code(`${packageOf(configuration)}.${each}`) ?? []);
  return [outer, ...nested].flatMap((type) =>
    [...type.members.values()]
      .filter(({ annotations }) => annotations.has("org.springframework.context.annotation.Bean"))
      .map((method) => ({ jar, outer, type, method })),
  );
}

/** The `@Bean` methods of every auto-configuration but Boot's own, whatever their conditions. */
export function libraryBeansOf({ jars }: Classpath): LibraryBean[] {
  return jars
    .filter(({ name }) => !isBoot(name))
    .flatMap((jar) => registrationsOf(jar).autoConfigurations.flatMap((each) => beansOf(jar, each)));
}
