import { createWriteStream, existsSync } from "node:fs";
import { link, rename, rm } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { SetupError } from "@/lib/platform/config/environment";
import { describeFileError } from "@/lib/shared/describe-file-error";
import type { ConnectionTarget } from "../connection-target";
import { readMigrations, type Migration } from "../read-migrations";
import { syncToDisk } from "../sync-to-disk";
import { withConnection } from "../with-connection";
import { createEncryptionStage } from "./backup-encryption";
import type { BackupHeader } from "./backup-format";
import { createDatabaseSnapshot } from "./dump-database";

interface BackupRequest {
  target: ConnectionTarget;
  isEmbedded: boolean;
  file: string;
  secret: BackupHeader["secret"];
  now: number;
  /** The age public keys to encrypt to. Without any, the file is not encrypted. */
  recipients?: string[];
  signal?: AbortSignal;
  migrations?: Migration[];
}

export function assertFileAbsent(file: string): void {
  if (!existsSync(file)) return;
  throw new SetupError(`${file} already exists. Give the backup a new file name.`);
}

/** Unlike `rename`, `link` never overwrites. Some removable and network drives lack hard links. */
async function commitTemporaryFile(temporaryFile: string, file: string): Promise<void> {
  await link(temporaryFile, file).catch(() => {
    assertFileAbsent(file);
    return rename(temporaryFile, file);
  });
  // Some file systems cannot fsync a directory. The file itself is already synced.
  await syncToDisk(path.dirname(file)).catch(() => undefined);
}

/** Writes `request.file` atomically. Returns the names of the tables that no migration created. */
export async function writeBackup(request: BackupRequest): Promise<string[]> {
  const { target, file, secret, now, signal } = request;
  const knownMigrations = request.migrations ?? (await readMigrations());
  const encrypt = await createEncryptionStage(request.recipients ?? []);
  const temporaryFile = `${file}.${process.pid}.partial`;
  return withConnection(target, "back up", async (client) => {
    const { readChunks, excludedTables } = await createDatabaseSnapshot(
      client,
      knownMigrations,
      request,
    );
    try {
      await pipeline(
        readChunks({ createdAt: new Date(now).toISOString(), secret }),
        createGzip(),
        encrypt,
        createWriteStream(temporaryFile, { flags: "wx", mode: 0o600, flush: true }),
        { signal },
      );
      await commitTemporaryFile(temporaryFile, file);
      return excludedTables;
    } catch (error) {
      if (signal?.aborted) throw new SetupError("The backup was stopped, and no file was written.");
      const reason = describeFileError(error);
      throw reason ? new SetupError(`Cannot write ${file}: ${reason}.`) : error;
    } finally {
      if (existsSync(temporaryFile)) await rm(temporaryFile);
    }
  });
}
