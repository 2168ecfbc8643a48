import {
  generateAccountIdentifiers,
  insertLedgerEntry,
  type LedgerEntry,
} from "@/lib/features/billing";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import type { Database } from "@/lib/platform/db/client";
import { addDays, getLocalDate } from "@/lib/shared/time/calendar-date";
import { runSeed } from "./run-seed";

type SampleLedgerEntry = [
  daysAgo: number,
  type: LedgerEntry["type"],
  amountMinor: number,
  description: string,
];

const SAMPLE_ACCOUNTS = [
  {
    holder: { number: "00104321", firstName: "Jordan", lastName: "Lee", zip: "02139" },
    contact: { email: "jordan@example.com", phone: "+16175550101", minimumMonthlyMinor: 50_00 },
    entries: [
      [118, "charge", 1150_00, "Crown"],
      [118, "charge", 140_50, "X-rays"],
      [104, "charge", 210_00, "Filling"],
      [80, "payment", 260_00, "Check"],
    ],
  },
  {
    holder: { number: "00107788", firstName: "María", lastName: "Núñez", zip: "02134" },
    contact: { email: "maria@example.com", phone: "+16175550102" },
    entries: [[64, "charge", 100_00, "Check-up and X-rays"]],
  },
  {
    holder: { number: "00109050", firstName: "Sam", lastName: "O'Neil", zip: "10001" },
    contact: { phone: "+16175550103" },
    entries: [
      [130, "charge", 120_00, "Cleaning"],
      [95, "payment", 33_75, "Cash"],
    ],
  },
  {
    holder: { number: "00110042", firstName: "Wei", lastName: "Zhang", zip: "94110" },
    contact: {
      email: "zhang.family@example.com",
      phone: "+14155550104",
      minimumMonthlyMinor: 100_00,
    },
    entries: [[155, "charge", 3150_00, "Implant"]],
  },
] satisfies { holder: object; contact: object; entries: SampleLedgerEntry[] }[];

/** Inserts sample overdue accounts, unless any account exists. */
export async function seedSampleAccounts(database: Database, now = Date.now()): Promise<void> {
  const today = getLocalDate(now, "America/New_York");
  await runSeed(database, async (db) => {
    if (await db.account.count()) return;
    for (const { holder, contact, entries } of SAMPLE_ACCOUNTS) {
      const { id: accountId } = await db.account.create({
        data: {
          ...holder,
          ...contact,
          ...generateAccountIdentifiers(holder.number),
        },
      });
      for (const [index, [daysAgo, type, amountMinor, description]] of entries.entries()) {
        const source = {
          sourceKey: `sample:${holder.number}:${index}`,
          effectiveDate: addDays(today, -daysAgo),
        };
        await insertLedgerEntry(
          { db, now, actor: SYSTEM_ACTOR },
          {
            accountId,
            type,
            amountMinor,
            description,
            ...source,
            charge: { dueDate: addDays(today, 30 - daysAgo) },
          },
        );
      }
    }
  });
}
