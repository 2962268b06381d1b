/** Puts off making a table until it is first needed, so that importing does no work. */
export function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => {
    made ??= make();
    return made;
  };
}
