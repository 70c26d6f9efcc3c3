const ANNOTATION_PACKAGE = /@(?:[a-z]\w*\.)+(?=[A-Z])/g;

/** Drops the package from each annotation that is written with one, so that a search for `@Bean` finds every use. */
export function withSimpleAnnotations(code: string): string {
  return code.replace(ANNOTATION_PACKAGE, "@");
}
