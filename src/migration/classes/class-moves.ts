import type { Scope, Source } from "../../jvm/edit/workspace.ts";
import { Classpath } from "../../jvm/jars/classpath.ts";
import type { Jar } from "../../jvm/jars/jar.ts";
import { isBoot } from "../../jvm/stack.ts";
import type { CodeContext } from "../../jvm/upgrade/context.ts";
import { crosses, isManaged } from "../../jvm/upgrade/queries.ts";
import type { Need } from "../build/needs.ts";
import { type ClassChange, changeOfClass, isFromOtherVendor } from "./successors.ts";

/** Spring 6 still reads these. Spring 7 ignores them without an error, so a method or an injection is skipped. */
const READ_BY_SPRING_6 = /^javax\.(inject\.|annotation\.(PostConstruct|PreDestroy|Resource|ManagedBean)$)/;

/** Configuration may name a class that only the running application has. */
function classpathScopeOf({ path, scope }: Source): Scope | "runtime" {
  return scope === "main" && !/\.(java|kt|groovy)$/.test(path) ? "runtime" : scope;
}

/** Finds and caches what became of each class, by module and scope. Also collects the jars that the successors need. */
export class ClassMoves {
  readonly #context: CodeContext;
  readonly #spare: Classpath;
  readonly #known = new Map<string, ClassChange | undefined>();
  readonly #needs = new Map<string, Need>();

  /** `spare` holds more jars in which to look for successors. */
  constructor(context: CodeContext, spare = new Classpath([])) {
    this.#spare = spare;
    this.#context = context;
  }

  get needs(): Need[] {
    return [...this.#needs.values()];
  }

  of(source: Source, className: string): ClassChange | undefined {
    const { module } = source;
    const { before, after, bootModules, from, to } = this.#context;
    const view = classpathScopeOf(source);
    if (!before(module, view).has(className)) return undefined;
    const key = `${module.name} ${view} ${className}`;
    if (!this.#known.has(key)) {
      const classpaths = {
        before: before(module, view),
        after: after(module, view),
        elsewhere: [bootModules, after(module), this.#spare],
      };
      // A project that is past Boot 3 and still uses a `javax` class does so on purpose, as for an old library.
      const jakarta =
        crosses({ from, to }, "3.0") || (crosses({ from, to }, "4.0") && READ_BY_SPRING_6.test(className));
      this.#known.set(key, this.#unlessIncompatible(changeOfClass(className, classpaths, jakarta)));
    }
    return this.#known.get(key);
  }

  /**
   * Treats a class as gone if its old jar cannot be added back. An old jar of Spring, or of a library whose other parts
   * were upgraded, does not work with the new jars.
   */
  #unlessIncompatible(change: ClassChange | undefined): ClassChange | undefined {
    if (change?.kind !== "dropped") return change;
    const { name } = change.jar;
    const managed = isManaged(this.#context, name);
    return managed ||
      !(isBoot(name) || /^org\.(springframework|hibernate[\w.]*):|^io\.springfox:|:spring-cloud-sleuth-/.test(name))
      ? change
      : { kind: "gone", jar: change.jar };
  }

  /** Whether the successor is in a library that was there beside the old class's, and so is no later release of that. */
  isReplacement({ module }: Source, className: string, { name, jar }: { name: string; jar: Jar }): boolean {
    const before = this.#context.before(module);
    return (
      isFromOtherVendor(className, name) &&
      before.artifact(jar.name) !== undefined &&
      before.jarOf(className)?.name !== jar.name
    );
  }

  /** Whether the file's new classpath already has the jar that holds the class. */
  isOnClasspath(source: Source, { jar }: { jar: Jar }): boolean {
    return this.#context.after(source.module, classpathScopeOf(source)).artifact(jar.name) !== undefined;
  }

  /** Notes that the file depends on the class, wherever that is now. */
  use(source: Source, change: ClassChange): void {
    if ((change.kind !== "moved" && change.kind !== "dropped") || this.isOnClasspath(source, change)) return;
    const { module, scope, path } = source;
    const evidence =
      change.kind === "moved" ? `${path} uses ${change.name}, which is in ${change.jar.label}` : change.evidence;
    const key = `${module.name} ${scope} ${change.jar.name}`;
    if (!this.#needs.has(key)) this.#needs.set(key, { module, scope, jar: change.jar, evidence });
  }
}

/** The message for a class that has no successor, or several possible ones. */
export function describeLoss(className: string, change: ClassChange): string | undefined {
  if (change.kind === "gone")
    return `${className} was in ${change.jar.label}, and the new classpath has no successor of the same shape`;
  return change.kind === "ambiguous"
    ? `${className} is gone, and may have become any of: ${change.candidates.join(", ")}`
    : undefined;
}
