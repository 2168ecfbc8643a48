const MAX_DEPTH = 16;

/** Returns an error message for a NUL, a lone surrogate or nesting beyond MAX_DEPTH. */
export function validateStorableJson(value: unknown, depth = 0): string | undefined {
  if (typeof value === "string") {
    return /[\0\p{Surrogate}]/u.test(value)
      ? "Some text has a character that isn't allowed."
      : undefined;
  }
  if (typeof value !== "object" || value === null) return undefined;
  if (depth === MAX_DEPTH) return `The request is nested more than ${MAX_DEPTH} levels deep.`;
  for (const [key, member] of Object.entries(value)) {
    const errorMessage = validateStorableJson(key) ?? validateStorableJson(member, depth + 1);
    if (errorMessage) return errorMessage;
  }
  return undefined;
}
