import { insertLedgerEntry, type NewLedgerEntry } from "@/lib/features/billing";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import type { Database } from "@/lib/platform/db/client";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { addDays, getLocalDate } from "@/lib/shared/time/calendar-date";
import { runSeed } from "./run-seed";

const ACCOUNT_NUMBER = "00104321";
const SOURCE_PREFIX = "sample:family:";
const PERSON_NAME = "Riley Lee";

type SampleEntry = Omit<NewLedgerEntry, "accountId" | "sourceKey" | "effectiveDate">;

/** Adds a child's settled charge and pending claim to Jordan's account, once. Jordan's share is unchanged. */
export async function seedSampleFamilyCharges(database: Database, now = Date.now()): Promise<void> {
  await runSeed(database, async (db) => {
    const account = await db.account.findFirst({
      where: {
        number: ACCOUNT_NUMBER,
        entries: { none: { sourceKey: { startsWith: SOURCE_PREFIX } } },
      },
    });
    if (!account) return;
    const accountId = account.id;
    const today = getLocalDate(now, (await readSettings(db)).timeZone);
    const personFields = { name: PERSON_NAME, accountId };
    const { id: personId } =
      (await db.person.findFirst({ where: personFields })) ??
      (await db.person.create({ data: personFields }));
    const insertEntry = (daysAgo: number, entry: SampleEntry): Promise<string | null> =>
      insertLedgerEntry(
        { db, now, actor: SYSTEM_ACTOR },
        {
          ...entry,
          accountId,
          effectiveDate: addDays(today, -daysAgo),
          sourceKey: `${SOURCE_PREFIX}${entry.type}:${daysAgo}`,
        },
      );

    const settledChargeId = await insertEntry(45, {
      ...{ type: "charge", description: "Sealants", amountMinor: 200_00 },
      charge: { personId, insuranceMinor: 160_00, dueDate: addDays(today, -15) },
    });
    const chargeIds = settledChargeId === null ? [] : [settledChargeId];
    await insertEntry(45, {
      ...{ type: "payment", description: "Paid at the front desk", amountMinor: 40_00 },
      ...{ chargeIds, method: "terminal" },
    });
    await insertEntry(20, {
      ...{ type: "insurance", description: "Paid by Harbor Dental Plan", amountMinor: 160_00 },
      chargeIds,
    });
    await insertEntry(9, {
      ...{ type: "charge", description: "Cleaning", amountMinor: 120_00 },
      charge: { personId, insuranceMinor: 120_00, dueDate: addDays(today, 21) },
    });
  });
}
