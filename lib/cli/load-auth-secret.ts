import { existsSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { SetupError } from "@/lib/platform/config/environment";
import type { DbClient } from "@/lib/platform/db/client";
import {
  ensureDataDirectory,
  getAuthSecretPath,
  getDataDirectory,
  type InstallationKind,
} from "./data-directory";
import { ensureSecretFile } from "./ensure-secret-file";

/** Undefined if the file is missing or empty. */
export async function readGeneratedSecret(
  dataDirectory: string,
  installation: InstallationKind,
): Promise<string | undefined> {
  const file = getAuthSecretPath(getDataDirectory(dataDirectory, installation));
  return (existsSync(file) && (await readFile(file, "utf8")).trim()) || undefined;
}

/** Stores `secret`, or a random one, unless a secret is stored already. Returns the stored one. */
export async function storeGeneratedSecret(
  dataDirectory: string,
  installation: InstallationKind,
  secret?: string,
): Promise<string> {
  const file = getAuthSecretPath(await ensureDataDirectory(dataDirectory, installation));
  if (existsSync(file) && !(await readGeneratedSecret(dataDirectory, installation))) await rm(file);
  return ensureSecretFile(file, secret);
}

/** For an unset AUTH_SECRET. A database that has users never gets a new secret implicitly. */
export async function loadAuthSecret(
  db: DbClient,
  dataDirectory: string,
  installation: InstallationKind,
): Promise<string> {
  const stored = await readGeneratedSecret(dataDirectory, installation);
  if (stored) return stored;
  if (installation === "demo" || !(await db.user.findFirst({ select: { id: true } }))) {
    return storeGeneratedSecret(dataDirectory, installation);
  }
  const file = getAuthSecretPath(getDataDirectory(dataDirectory, installation));
  throw new SetupError(
    [
      `AUTH_SECRET is not set and ${file} is missing or empty, but this database is in use. ` +
        "A new secret cannot decrypt its saved passwords. Do one of these:",
      "  - Put that file back, or set AUTH_SECRET to the value that this database had.",
      "  - Run `duebook recover-secret BACKUP_FILE` to copy the secret from a backup.",
      "  - If no copy exists, run `duebook recover-secret --new-secret`.",
    ].join("\n"),
  );
}
