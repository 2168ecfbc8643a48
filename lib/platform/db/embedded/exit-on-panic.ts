import { PGlite } from "@electric-sql/pglite";
import { describeFileError } from "@/lib/shared/describe-file-error";

/** The members of Emscripten's module that PGlite's types omit. */
interface EmscriptenModule {
  onAbort?: () => void;
  FS: { lookupPath: (path: string) => { node: { mount: { type: NodeFileSystem } } } };
}
interface NodeFileSystem {
  tryFSOperation: (operation: () => unknown) => unknown;
}

const STORAGE_ERROR_CODES = new Set(["ENOSPC", "EDQUOT", "EIO", "EROFS"]);

/** Every acknowledged commit is in the WAL, which the next start replays. */
export function exitAfterStorageFailure(directory: string, error: unknown): never {
  const cause = describeFileError(error) ?? "PostgreSQL reported a PANIC";
  console.error(
    `DATA_DIR: the database in ${directory} stopped because ${cause}. No committed data is lost. ` +
      "Check the disk and its free space, then start Duebook again.",
  );
  process.exit(1);
}

/**
 * PostgreSQL aborts when it cannot write its WAL or a checkpoint. PGlite catches that exception and
 * re-enters the aborted instance in a synchronous loop, so the process must exit from the hook.
 */
export function exitOnPanic(pglite: PGlite, directory: string): void {
  const emscripten = pglite.Module as unknown as EmscriptenModule;
  const fileSystem = emscripten.FS.lookupPath(`${PGlite.paths.PGDATA}/PG_VERSION`).node.mount.type;
  const { tryFSOperation } = fileSystem;
  let lastStorageError: unknown;
  fileSystem.tryFSOperation = (operation): unknown =>
    tryFSOperation(() => {
      try {
        return operation();
      } catch (error) {
        const { code = "" } = error as NodeJS.ErrnoException;
        if (STORAGE_ERROR_CODES.has(code)) lastStorageError = error;
        throw error;
      }
    });
  emscripten.onAbort = (): never => exitAfterStorageFailure(directory, lastStorageError);
}
