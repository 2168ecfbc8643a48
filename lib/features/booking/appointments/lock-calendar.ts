import type { DbTransaction } from "@/lib/platform/db/client";

/**
 * Ordinary bookings use mode "shared", and the exclusion constraint resolves their races. The
 * constraint ignores overbooked rows, so a write that creates one uses mode "exclusive". Acquire
 * this lock before any row lock.
 */
export async function lockCalendar(db: DbTransaction, mode: "shared" | "exclusive"): Promise<void> {
  await (mode === "shared"
    ? db.$executeRaw`SELECT pg_advisory_xact_lock_shared(hashtext('duebook calendar'))`
    : db.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('duebook calendar'))`);
}
