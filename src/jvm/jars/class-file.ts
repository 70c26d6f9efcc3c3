import { LIMITS, requireWithin } from "../../system/limits.ts";

/** A public or protected field or method. Types are binary names with dots, such as `java.util.Map$Entry`. */
export interface Member {
  name: string;
  /** `undefined` for a field. */
  parameters: string[] | undefined;
  type: string;
  static: boolean;
  abstract: boolean;
}

/** An annotation's values by attribute, as text: strings, class names, enum constants, and numbers for booleans. */
export type AnnotationValues = Record<string, string[]>;

export interface ClassShape {
  name: string;
  kind: "class" | "interface" | "annotation" | "enum";
  public: boolean;
  deprecated: boolean;
  supertypes: string[];
  members: Member[];
  annotations: Map<string, AnnotationValues>;
}

const FLAG = {
  public: 1,
  protected: 4,
  static: 8,
  interface: 0x200,
  abstract: 0x400,
  synthetic: 0x1000,
  annotation: 0x2000,
  enum: 0x4000,
};
const PRIMITIVES: Record<string, string> = {
  B: "byte",
  C: "char",
  D: "double",
  F: "float",
  I: "int",
  J: "long",
  S: "short",
  Z: "boolean",
  V: "void",
};
/** The size in bytes, after its tag, of each kind of constant that we skip. */
const CONSTANT_SIZES: Record<number, number> = {
  4: 4,
  5: 8,
  6: 8,
  8: 2,
  9: 4,
  10: 4,
  11: 4,
  12: 4,
  15: 3,
  16: 2,
  17: 4,
  18: 4,
  19: 2,
  20: 2,
};

function typesOf(descriptor: string): string[] {
  return [...descriptor.matchAll(/[()]{0,2}(\[*)(?:L([^;]+);|([BCDFIJSZV]))/gy)].map(
    ([, dimensions = "", name, primitive = ""]) =>
      (name?.replaceAll("/", ".") ?? PRIMITIVES[primitive]) + "[]".repeat(dimensions.length),
  );
}

class ClassReader {
  readonly #bytes: Buffer;
  readonly #constants: (string | number)[] = [];
  #at = 0;
  /** Counts the text read so far. One long constant can be referred to many times, so the file's size is no bound. */
  #textRead = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
    if (this.number(4) !== 0xcafebabe) throw new Error("it is not a class file");
    this.#at = 8;
    for (let index = 1, count = this.number(2); index < count; index++) {
      const tag = this.number(1);
      if (tag === 1) {
        const length = this.number(2);
        this.#constants[index] = bytes.toString("utf8", this.#at, this.#at + length);
        this.#at += length;
      } else if (tag === 3) this.#constants[index] = String(this.number(4));
      else if (tag === 7) this.#constants[index] = this.number(2);
      else if (CONSTANT_SIZES[tag]) this.#at += CONSTANT_SIZES[tag];
      else throw new Error("a class file has a constant of an unknown kind");
      if (tag === 5 || tag === 6) index++;
    }
  }

  number(size: number): number {
    this.#at += size;
    if (this.#at > this.#bytes.length) throw new Error("a class file is cut short");
    return this.#bytes.readUIntBE(this.#at - size, size);
  }

  text(): string {
    const constant = this.#constants[this.number(2)] ?? "";
    const text = typeof constant === "number" ? String(this.#constants[constant]).replaceAll("/", ".") : constant;
    this.#textRead += text.length;
    requireWithin(LIMITS.classNames, this.#textRead);
    return text;
  }

  list<T>(read: () => T): T[] {
    return Array.from({ length: this.number(2) }, read);
  }

  attributes(): Pick<ClassShape, "deprecated" | "annotations"> {
    const found = { deprecated: false, annotations: new Map<string, AnnotationValues>() };
    this.list(() => {
      const name = this.text();
      const end = this.number(4) + this.#at;
      if (name === "Deprecated") found.deprecated = true;
      if (name === "RuntimeVisibleAnnotations") found.annotations = new Map(this.list(() => this.#annotation(1)));
      if (this.#at > end) throw new Error("a class file has an attribute that is longer than it says");
      this.#at = end;
    });
    return found;
  }

  #annotation(depth: number): [string, AnnotationValues] {
    const [type = ""] = typesOf(this.text());
    return [type, Object.fromEntries(this.list(() => [this.text(), this.#values(depth)]))];
  }

  #values(depth: number): string[] {
    requireWithin(LIMITS.annotationNesting, depth);
    const tag = String.fromCharCode(this.number(1));
    if (tag === "[") return this.list(() => this.#values(depth + 1)).flat();
    if (tag === "@") return [this.#annotation(depth + 1)[0]];
    if (tag === "c") return typesOf(this.text());
    if (tag === "e") this.text();
    return [this.text()];
  }
}

function readMember(reader: ClassReader): Member[] {
  const [flags, name, descriptor] = [reader.number(2), reader.text(), reader.text()];
  reader.attributes();
  if (!(flags & (FLAG.public | FLAG.protected)) || flags & FLAG.synthetic) return [];
  const types = typesOf(descriptor);
  const type = types.pop() ?? "";
  const parameters = descriptor.startsWith("(") ? types : undefined;
  const is = (flag: number): boolean => (flags & flag) !== 0;
  return [{ name, parameters, type, static: is(FLAG.static), abstract: is(FLAG.abstract) }];
}

/** What other code can see of a class. Throws when the bytes are damaged. */
export function readClassFile(bytes: Buffer): ClassShape {
  const reader = new ClassReader(bytes);
  const flags = reader.number(2);
  const name = reader.text();
  const supertypes = [reader.text(), ...reader.list(() => reader.text())];
  const members = [...reader.list(() => readMember(reader)), ...reader.list(() => readMember(reader))].flat();
  return {
    name,
    kind: (["annotation", "interface", "enum"] as const).find((kind) => flags & FLAG[kind]) ?? "class",
    public: (flags & FLAG.public) !== 0,
    supertypes: supertypes.filter((each) => each !== "" && each !== "java.lang.Object"),
    members,
    ...reader.attributes(),
  };
}
