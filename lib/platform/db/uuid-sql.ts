import { Prisma } from "./generated/client";

/** SQL for a UUIDv7 with timestamp `now`, which sorts with Prisma's ids by creation time. */
export function buildUuidV7Sql(now: number): Prisma.Sql {
  const time = now.toString(16).padStart(12, "0");
  const prefix = `${time.slice(0, 8)}-${time.slice(8)}-7`;
  return Prisma.sql`${prefix}::text || substr(gen_random_uuid()::text, 16)`;
}
