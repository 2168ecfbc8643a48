import {
  buildCheckoutSourceKey,
  buildReplacementSourceKey,
  ensurePersonAccount,
  insertLedgerEntry,
  PAYMENT_METHOD_LABELS,
} from "@/lib/features/billing";
import type { CommandContext } from "@/lib/platform/context/app-context";
import type { Database, DbTransaction } from "@/lib/platform/db/client";
import type { Appointment } from "@/lib/platform/db/generated/client";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { getLocalDate, getStartOfDay } from "@/lib/shared/time/calendar-date";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { DEMO_USERS } from "../demo-user";
import { runSeed } from "./run-seed";

/** One checkout for each. */
const METHODS = [
  "terminal",
  "cash",
  "terminal",
  "check",
  "cash",
  "terminal",
  "cash",
  "terminal",
] as const;

/** This payment is entered ten times too large, and corrected. */
const MISTYPED_INDEX = 1;

async function upsertStaffIds(db: DbTransaction): Promise<string[]> {
  const data = [...DEMO_USERS]
    .filter(([, { role }]) => role === "support" || role === "owner")
    .map(([email, { name, role }]) => ({ email, name, role }));
  await db.user.createMany({ data, skipDuplicates: true });
  const users = await db.user.findMany({
    where: { email: { in: data.map(({ email }) => email) } },
    orderBy: { email: "desc" },
  });
  return users.map(({ id }) => id);
}

async function insertCheckout(
  context: CommandContext,
  { id: appointmentId, personId, priceMinor, service }: Appointment & { service: { name: string } },
  effectiveDate: string,
  index: number,
): Promise<void> {
  const method = METHODS[index] ?? "cash";
  const key = { appointmentId, sequence: 1 };
  const accountId = await ensurePersonAccount(context, personId);
  const entry = { accountId, effectiveDate, amountMinor: priceMinor };
  await context.db.appointment.update({ where: { id: appointmentId }, data: { checkoutCount: 1 } });
  const chargeId = await insertLedgerEntry(context, {
    ...{ ...entry, type: "charge", description: service.name },
    sourceKey: buildCheckoutSourceKey(key, "charge"),
    charge: { appointmentId, personId },
  });
  const description = PAYMENT_METHOD_LABELS[method];
  const payment = { ...entry, type: "payment", method, description } as const;
  const chargeIds = chargeId === null ? [] : [chargeId];
  const amountMinor = index === MISTYPED_INDEX ? 10 * priceMinor : priceMinor;
  const sourceKey = buildCheckoutSourceKey(key, method);
  const paymentId = await insertLedgerEntry(context, {
    ...payment,
    amountMinor,
    chargeIds,
    sourceKey,
  });
  if (index !== MISTYPED_INDEX || paymentId === null) return;
  const laterContext = { ...context, now: context.now + 2 * MINUTE_MS };
  await insertLedgerEntry(laterContext, {
    ...{ ...payment, amountMinor, correctsId: paymentId, sourceKey: `sample:void:${paymentId}` },
    description: `${description}: typed an extra zero`,
  });
  await insertLedgerEntry(laterContext, {
    ...payment,
    chargeIds,
    sourceKey: buildReplacementSourceKey(paymentId),
  });
}

/** Checks out some appointments of the last working day before today, unless any is checked out. */
export async function seedSampleTakings(database: Database, now = Date.now()): Promise<void> {
  await runSeed(database, async (db) => {
    if (await db.appointment.count({ where: { checkoutCount: { gt: 0 } } })) return;
    const { timeZone } = await readSettings(db);
    const startOfToday = new Date(getStartOfDay(getLocalDate(now, timeZone), timeZone));
    const appointments = await db.appointment.findMany({
      where: {
        status: "done",
        priceMinor: { gt: 0 },
        startsAt: { lt: startOfToday },
        person: { accountId: null },
      },
      include: { service: true },
      orderBy: [{ startsAt: "desc" }, { id: "asc" }],
      take: METHODS.length,
    });
    const staffIds = await upsertStaffIds(db);
    for (const [index, appointment] of appointments.entries()) {
      const actor = { kind: "user", id: staffIds[index % 3 === 2 ? 1 : 0] ?? "" } as const;
      const endsAt = appointment.endsAt.getTime();
      await insertCheckout(
        { db, actor, now: endsAt },
        appointment,
        getLocalDate(endsAt, timeZone),
        index,
      );
    }
  });
}
