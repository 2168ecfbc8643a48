import { open } from "node:fs/promises";

/** Calls fsync on a file, or on a directory to persist its entries. */
export async function syncToDisk(file: string): Promise<void> {
  const handle = await open(file);
  await handle.sync().finally(() => handle.close());
}
