const MAX_CHARS = 400;

/** Matches possible amounts, times, dates, references, URLs and claims of a completed action. */
const UNSAFE_PATTERNS = [
  /[\p{N}\p{Sc}@]|https?:|www\.|\w\.[a-z]{2,}\b/iu,
  /\b[A-Z]{3}-[A-Z]+/,
  /\b(zero|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|hundred|thousand|half|dollars?|cents?|percent)\b/i,
  /\b((mon|tues|wednes|thurs|fri|satur|sun|week|to)days?|weekends?|tomorrow|tonight|noon|midnight|o'?clock|[ap]\.m\.|pm|january|february|march|april|june|july|august|september|october|november|december)\b/i,
  /\b(booked|confirmed|cancell?ed|(re)?scheduled|reserved|recorded|verified|approved|paid|charged|refund\w*|waived?|forgiven|discount\w*|free of charge|owes?|all set)\b/i,
];

/** Returns undefined if `text` is empty, too long or unsafe. Facts must come from tool results. */
export function sanitizeModelText(text: string): string | undefined {
  const normalized = text
    .normalize("NFKC")
    .replace(/[\0\p{Surrogate}]/gu, "")
    .trim();
  return normalized === "" ||
    normalized.length > MAX_CHARS ||
    UNSAFE_PATTERNS.some((pattern) => pattern.test(normalized))
    ? undefined
    : normalized;
}
