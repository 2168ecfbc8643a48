import path from "node:path";
import { Environment, parseEnvironment, SetupError } from "@/lib/platform/config/environment";
import { assertFileAbsent, writeBackup } from "@/lib/platform/db/backup/write-backup";
import { hasEmbeddedDatabase } from "@/lib/platform/db/embedded/start-embedded-database";
import { findRunningDatabaseUrl } from "@/lib/platform/db/embedded/url-file";
import { describeBackupSecret, loadBackupSecret } from "./backup-secret";
import { getDataDirectory } from "./data-directory";
import { acquireConnectionTarget, describeDatabase } from "./open-database";

export interface BackupOptions {
  /** The age public keys, one for each `--recipient`. */
  recipient?: string[];
}

/** Works whether or not Duebook is running, and neither creates nor migrates a database. */
export async function runBackup(
  cleanup: AsyncDisposableStack,
  file: string,
  { recipient: recipients }: BackupOptions = {},
): Promise<void> {
  const environment = parseEnvironment(Environment, process.env);
  assertFileAbsent(file);
  const isEmbedded = !environment.DATABASE_URL;
  const directory = getDataDirectory(environment.DATA_DIR, "live");
  if (isEmbedded && !hasEmbeddedDatabase(directory)) {
    throw new SetupError(
      `There is no database in ${directory}, or this user may not read it. ` +
        "Run this where you run `duebook start`, or set DATA_DIR or DATABASE_URL.",
    );
  }
  const runningUrl = isEmbedded ? await findRunningDatabaseUrl(directory) : undefined;
  const target = runningUrl ?? (await acquireConnectionTarget(cleanup, environment, "live"));
  const secret = await loadBackupSecret(environment);

  const abortController = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) {
    process.once(name, () => {
      abortController.abort();
    });
  }
  const { signal } = abortController;
  const excludedTables = await writeBackup({
    target,
    isEmbedded,
    file,
    secret,
    recipients,
    signal,
    now: Date.now(),
  });

  console.log(`Backed up ${describeDatabase(environment)} to ${path.resolve(file)}`);
  console.log(recipients ? "It is encrypted." : "It is not encrypted: see `duebook help backup`.");
  console.log(describeBackupSecret(secret));
  if (excludedTables.length > 0)
    console.log(`Left out, as not Duebook's: ${excludedTables.join(", ")}`);
}
