// A backup is gzipped JSON Lines: a header, then each table's header and rows, then a trailer. A
// row is an array of PostgreSQL's text representations, which JavaScript never parses, so no
// precision or time zone is lost.
import { z } from "zod";

export const BACKUP_FORMAT = { format: "duebook-backup", version: 1 } as const;

export const BackupHeader = z.object({
  createdAt: z.iso.datetime(),
  migrations: z.array(z.object({ name: z.string(), checksum: z.string() })).min(1),
  /** AUTH_SECRET's fingerprint and, if generated, its value. See lib/cli/backup-secret.ts. */
  secret: z.object({ fingerprint: z.string(), value: z.string().optional() }).nullable(),
});
export type BackupHeader = z.infer<typeof BackupHeader>;

export const TableHeader = z.object({ table: z.string(), columns: z.array(z.string()) });
export type TableHeader = z.infer<typeof TableHeader>;

export const BackupTrailer = z.object({
  rowCount: z.int(),
  /** The `last_value` of each sequence, by name. */
  sequences: z.record(z.string(), z.string()),
});
export type BackupTrailer = z.infer<typeof BackupTrailer>;

/** The approximate size of a batch of rows, which bounds memory use. */
export const BATCH_BYTES = 1024 * 1024;
