import { randomInt, randomUUID } from "node:crypto";
import type pg from "pg";
import type { SessionState } from "@/lib/runtime/session/session-state";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { customAlphabet } from "nanoid";
import { CODE_ALPHABET } from "@/lib/shared/text/reference";

/** What is stored for everyone on a customer's login, oldest first. */
export async function listCustomerAppointments(db: pg.Pool, email: string) {
  const { rows } = await db.query(
    `SELECT a.reference, a.status, a.revision, a.notes, p.name AS person
     FROM "Appointment" a JOIN "Person" p ON p.id = a."personId" JOIN "User" u ON u.id = p."userId"
     WHERE u.email = $1 ORDER BY a."createdAt"`,
    [email],
  );
  return rows;
}

/** Subtracts `minutes` from every `expiresAt` in the runtime session of the user with `email`. */
export async function advanceSessionAge(db: pg.Pool, email: string, minutes: number) {
  const { rows } = await db.query<{ id: string; state: SessionState }>(
    `SELECT r.id, r.state FROM "RuntimeSession" r
     JOIN "User" u ON position(u.id IN r.state->>'owner') > 0 WHERE u.email = $1`,
    [email],
  );
  const { id, state } = rows[0]!;
  const aged = JSON.stringify(state, (key, value) =>
    key === "expiresAt" && typeof value === "number" ? value - minutes * MINUTE_MS : value,
  );
  await db.query(`UPDATE "RuntimeSession" SET state = $2 WHERE id = $1`, [id, aged]);
}

/** An account ending 4321 that owes 1,240.50, in a ZIP code of its own. */
export async function seedAccount(db, email: string | null) {
  const [id, zip, claimCode] = [
    randomUUID(),
    String(randomInt(20000, 90000)),
    customAlphabet(CODE_ALPHABET, 12)(),
  ];
  await db.query(
    `INSERT INTO "Account" (id, number, last4, "firstName", "lastName", email, zip, "claimCode", "createdAt")
     VALUES ($1, $2, '4321', 'Robin', 'Vale', $3, $4, $5, now())`,
    [id, `${randomInt(1e8)}4321`, email, zip, claimCode],
  );
  await db.query(
    `INSERT INTO "LedgerEntry" (id, "accountId", type, "amountMinor", description, "effectiveDate", "recordedAt", "sourceKey")
     VALUES ($1, $1, 'charge', 124050, 'Crown', '2026-09-01', '2026-09-01', $1)`,
    [id],
  );
  return { id, zip, claimCode };
}
