import type { DbClient } from "@/lib/platform/db/client";
import type { Prisma } from "@/lib/platform/db/generated/client";
import { buildReplacementSourceKey } from "../ledger/source-keys";
import { listCheckoutSourceKeys } from "./checkout-keys";

const ENTRY_INCLUDE = {
  correction: { select: { effectiveDate: true } },
  account: { select: { number: true, firstName: true, lastName: true } },
} satisfies Prisma.LedgerEntryInclude;

/** `correction` is null unless the entry is voided. */
export type CounterEntry = Prisma.LedgerEntryGetPayload<{ include: typeof ENTRY_INCLUDE }>;

/** The entries that match `where`, and then those that replace them with a corrected amount. */
export async function listEntryRevisions(
  db: DbClient,
  where: Prisma.LedgerEntryWhereInput,
): Promise<CounterEntry[]> {
  const entries = await db.ledgerEntry.findMany({
    where,
    include: ENTRY_INCLUDE,
    orderBy: { id: "asc" },
  });
  const replacementKeys = entries
    .filter(({ correction }) => correction)
    .map(({ id }) => buildReplacementSourceKey(id));
  if (replacementKeys.length === 0) return entries;
  return [...entries, ...(await listEntryRevisions(db, { sourceKey: { in: replacementKeys } }))];
}

/** Charges and fees, voided or not, oldest first. At most one is not voided. */
export function listAppointmentCharges(
  db: DbClient,
  appointmentId: string,
): Promise<CounterEntry[]> {
  return db.ledgerEntry.findMany({
    relationLoadStrategy: "join",
    where: { charge: { appointmentId } },
    include: ENTRY_INCLUDE,
    orderBy: { id: "asc" },
  });
}

/** The appointment's unvoided charge or fee. One statement reads it, so a replacement is never missed. */
export async function findLiveCharge(
  db: DbClient,
  appointmentId: string,
): Promise<CounterEntry | null> {
  const charges = await listAppointmentCharges(db, appointmentId);
  return charges.find(({ correction }) => !correction) ?? null;
}

/** The payments, voided or not, of every checkout of `appointment`. */
export function listCheckoutPayments(
  db: DbClient,
  appointment: { id: string; checkoutCount: number },
): Promise<CounterEntry[]> {
  const sourceKeys = Array.from({ length: appointment.checkoutCount }, (_, index) =>
    listCheckoutSourceKeys({ appointmentId: appointment.id, sequence: index + 1 }),
  ).flat();
  return listEntryRevisions(db, { type: "payment", sourceKey: { in: sourceKeys } });
}
