const MB = 1024 * 1024;

export const MAX_FILE_BYTES = 100 * MB;
const VERCEL_BODY_BYTES = 4.5 * MB;

/** An import keeps a few hundred bytes for each row until it is published. */
export const MAX_ROWS = 200_000;
export const MAX_COLUMNS = 1_000;
export const MAX_CELLS = 20_000_000;
export const MAX_LINE_CHARS = 1_000_000;

/** Excel's own limits. A CSV file that it saves can end in blank lines up to the last row. */
export const MAX_LINES = 1_048_576;
export const MAX_CELL_CHARS = 32_767;

/** Its `message` is shown to the owner. */
export class FileLimitError extends Error {}

/** `unit` completes the sentence "The file has more than 1,000 ...". */
export function assertWithinLimit(count: number, limit: number, unit: string): void {
  if (count <= limit) return;
  throw new FileLimitError(
    `The file has more than ${limit.toLocaleString("en-US")} ${unit}, which is the limit.`,
  );
}

export function getUploadLimitBytes(env: NodeJS.Dict<string> = process.env): number {
  return env.VERCEL ? VERCEL_BODY_BYTES : MAX_FILE_BYTES;
}

export function formatFileSize(bytes: number): string {
  return `${bytes / MB} MB`;
}
