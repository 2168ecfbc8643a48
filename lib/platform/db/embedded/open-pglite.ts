import fs from "node:fs";
import { readdir, rename, rm, statfs } from "node:fs/promises";
import path from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { btree_gist } from "@electric-sql/pglite/contrib/btree_gist";
import { pg_trgm } from "@electric-sql/pglite/contrib/pg_trgm";
import { SetupError } from "@/lib/platform/config/environment";
import { syncToDisk } from "../sync-to-disk";
import { exitAfterStorageFailure, exitOnPanic } from "./exit-on-panic";

/** The subset of Emscripten's file system API that is used. Directories have no `nfd`. */
interface FileSystem {
  lookupPath(path: string): {
    node: { stream_ops: { fsync?: (stream: { nfd?: number }) => number } };
  };
}

/** Crash recovery may need a new WAL segment, which has this size. */
const MIN_FREE_MEGABYTES = 16;

async function checkFreeSpace(directory: string): Promise<void> {
  const { bavail, bsize, blocks } = await statfs(directory);
  const freeMegabytes = Math.floor((bavail * bsize) / 2 ** 20);
  // Some network file systems report no size at all.
  if (blocks === 0 || freeMegabytes >= MIN_FREE_MEGABYTES) return;
  throw new SetupError(
    `DATA_DIR: the disk is full. ${directory} has ${freeMegabytes} MB free, and the database ` +
      `needs at least ${MIN_FREE_MEGABYTES} MB to start. Free some space, then start Duebook again.`,
  );
}

/** Opens or creates the database in `directory`, with fsync on every commit. */
export async function openPglite(directory: string): Promise<PGlite> {
  await checkFreeSpace(path.dirname(directory));
  if (!fs.existsSync(directory)) await initializeDataDirectory(directory);

  // PGlite's default -F disables fsync, and its fdatasync is a no-op.
  const defaults = PGlite.defaultStartParams.filter((param) => param !== "-F");
  const pglite = await PGlite.create({
    dataDir: directory,
    extensions: { btree_gist, pg_trgm },
    startParams: [...defaults, "-c", "wal_sync_method=fsync"],
  }).catch((error: unknown) => {
    throw new SetupError(
      `DATA_DIR: the database in ${directory} would not open (${String(error)}). Check the disk's ` +
        "free space and the directory's owner, or `duebook restore` a backup into a new DATA_DIR.",
    );
  });

  exitOnPanic(pglite, directory);

  // All files on the mount share one `stream_ops` table, which lacks `fsync`.
  const fileSystem = pglite.Module.FS as FileSystem;
  const { node } = fileSystem.lookupPath(`${PGlite.paths.PGDATA}/PG_VERSION`);
  node.stream_ops.fsync = ({ nfd }): number => {
    try {
      if (nfd !== undefined) fs.fsyncSync(nfd);
    } catch (error) {
      // The kernel may have dropped the dirty pages, so a retry could report a false success.
      exitAfterStorageFailure(directory, error);
    }
    return 0;
  };
  return pglite;
}

/** Uses a temporary directory and a rename, because PGlite would open a partial `directory`. */
async function initializeDataDirectory(directory: string): Promise<void> {
  const temporaryDirectory = `${directory}.new`;
  await rm(temporaryDirectory, { recursive: true, force: true });
  await (await PGlite.create({ dataDir: temporaryDirectory })).close();
  for (const name of await readdir(temporaryDirectory, { recursive: true }))
    await syncToDisk(path.join(temporaryDirectory, name));
  await rename(temporaryDirectory, directory);
  await syncToDisk(path.dirname(directory));
}
