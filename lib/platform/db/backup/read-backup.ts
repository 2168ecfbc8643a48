import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { z } from "zod";
import { SetupError } from "@/lib/platform/config/environment";
import { describeFileError } from "@/lib/shared/describe-file-error";
import { readDecryptedChunks } from "./backup-encryption";
import {
  BACKUP_FORMAT,
  BackupHeader,
  BackupTrailer,
  BATCH_BYTES,
  TableHeader,
} from "./backup-format";

/** `rows` is a JSON array of rows of the table that `tableHeader` names. */
type BackupChunk =
  | { header: BackupHeader }
  | { tableHeader: TableHeader; rows: string }
  | { trailer: BackupTrailer };

const FILE_PREFIX = JSON.stringify({ format: BACKUP_FORMAT.format }).slice(0, -1);

const createRestoreError = (file: string, reason: string): SetupError =>
  new SetupError(`${file} ${reason}. Nothing was restored.`);
const createInvalidFormatError = (file: string): SetupError =>
  createRestoreError(file, "is not a Duebook backup, as `duebook backup` writes it");
const createCorruptFileError = (file: string): SetupError =>
  createRestoreError(file, "is damaged: copy it again, or use another backup");
const createTruncatedFileError = (file: string): SetupError =>
  createRestoreError(file, "is truncated: copy it again, or use another backup");

/** Avoids readline, which also splits on U+2028 and U+2029, both valid inside JSON strings. */
async function* readLines(file: string, identityFile?: string): AsyncGenerator<string[]> {
  const compressed = Readable.from(readDecryptedChunks(file, identityFile), { objectMode: false });
  // An error in either stream is thrown by the loop below.
  const text = pipeline(compressed, createGunzip(), () => undefined);
  let partialLine = "";
  let isPrefixChecked = false;
  try {
    for await (const chunk of text.setEncoding("utf8") as AsyncIterable<string>) {
      // Checks the first chunk, or a large file of another format would be buffered as one line.
      if (!isPrefixChecked && !FILE_PREFIX.startsWith(chunk.slice(0, FILE_PREFIX.length)))
        throw createInvalidFormatError(file);
      isPrefixChecked = true;
      const lines = chunk.split("\n");
      lines[0] = partialLine + (lines[0] ?? "");
      partialLine = lines.pop() ?? "";
      yield lines;
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "Z_BUF_ERROR") throw createTruncatedFileError(file);
    if (code?.startsWith("Z_"))
      throw message.includes("header")
        ? createInvalidFormatError(file)
        : createCorruptFileError(file);
    const reason = describeFileError(error);
    throw reason ? new SetupError(`Cannot read ${file}: ${reason}.`) : error;
  }
}

function parseLine<T>(file: string, schema: z.ZodType<T>, line: string): T {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    throw createCorruptFileError(file);
  }
}

function parseHeader(file: string, line: string): BackupHeader {
  if (parseLine(file, z.object({ version: z.int() }), line).version > BACKUP_FORMAT.version) {
    throw createRestoreError(file, "is from a newer release of Duebook: upgrade Duebook first");
  }
  return parseLine(file, BackupHeader, line);
}

/** Yields the trailer only after the gzip checksum and the row count are verified. */
export async function* readBackup(
  file: string,
  identityFile?: string,
): AsyncGenerator<BackupChunk> {
  let hasHeader = false;
  let section: TableHeader | BackupTrailer | undefined;
  let rowCount = 0;
  let rows: string[] = [];
  let length = 0;
  for await (const lines of readLines(file, identityFile)) {
    for (const line of lines) {
      const isRow = line.startsWith("[");
      if (isRow) {
        rows.push(line);
        length += line.length;
        rowCount += 1;
      }
      if (length >= (isRow ? BATCH_BYTES : 1)) {
        if (!section || !("table" in section)) throw createCorruptFileError(file);
        yield { tableHeader: section, rows: `[${rows.join()}]` };
        [rows, length] = [[], 0];
      }
      if (isRow) continue;
      if (hasHeader) section = parseLine(file, z.union([TableHeader, BackupTrailer]), line);
      else yield { header: parseHeader(file, line) };
      hasHeader = true;
    }
  }
  if (!section || "table" in section) throw createTruncatedFileError(file);
  if (section.rowCount !== rowCount) throw createCorruptFileError(file);
  yield { trailer: section };
}

/** Reads the whole file, so that corruption is detected before any database is modified. */
export async function verifyBackup(file: string, identityFile?: string): Promise<BackupHeader> {
  let header: BackupHeader | undefined;
  for await (const chunk of readBackup(file, identityFile))
    if ("header" in chunk) ({ header } = chunk);
  if (!header) throw createInvalidFormatError(file);
  return header;
}
