/** A GET form submits its blank fields, which mean the same as absent ones. */
export function omitEmptyValues(query: NodeJS.Dict<string>): NodeJS.Dict<string> {
  return Object.fromEntries(Object.entries(query).filter(([, value]) => value));
}
