import { existsSync } from "node:fs";
import { readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { connectDatabase } from "../client";

const getUrlFilePath = (directory: string): string => path.join(directory, "address");

/** Writes `url` to a file for other CLI processes. Returns a function that deletes the file. */
export async function publishDatabaseUrl(
  directory: string,
  url: string,
): Promise<() => Promise<void>> {
  await writeFile(getUrlFilePath(directory), url, { mode: 0o600 });
  return () => rm(getUrlFilePath(directory), { force: true });
}

/** Undefined unless a query succeeds, because a killed process leaves a stale file. */
export async function findRunningDatabaseUrl(directory: string): Promise<string | undefined> {
  if (!existsSync(getUrlFilePath(directory))) return undefined;
  const url = await readFile(getUrlFilePath(directory), "utf8");
  const db = connectDatabase(url, 1);
  return db.settings
    .count()
    .then(
      () => url,
      () => undefined,
    )
    .finally(() => db.$disconnect());
}
