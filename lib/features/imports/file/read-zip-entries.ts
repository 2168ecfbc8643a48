import { ZipEntry } from "node:zlib";

/**
 * `ZipEntry.read` without its ExperimentalWarning, which an owner cannot act on. The call is
 * synchronous, so no other warning is suppressed, unlike with `--disable-warning`.
 */
export function readZipEntries(bytes: Buffer): Iterable<ZipEntry> {
  // eslint-disable-next-line @typescript-eslint/unbound-method -- It is only assigned back.
  const { emitWarning } = process;
  process.emitWarning = (): void => undefined;
  try {
    return ZipEntry.read(bytes);
  } finally {
    process.emitWarning = emitWarning;
  }
}
