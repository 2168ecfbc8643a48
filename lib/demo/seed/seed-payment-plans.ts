import {
  buildStaffPlanTerms,
  countInstallments,
  generateAccountIdentifiers,
  getAccountWithSettings,
  insertLedgerEntry,
  type LedgerEntry,
  type PlanFrequency,
} from "@/lib/features/billing";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import type { Database } from "@/lib/platform/db/client";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { generateReference } from "@/lib/shared/text/reference";
import { addDays, getInstantAtLocalTime, getLocalDate } from "@/lib/shared/time/calendar-date";
import { runSeed } from "./run-seed";

type SamplePaymentPlan = [
  name: string,
  chargeDescription: string,
  totalMinor: number,
  daysAgo: number,
  channel: string,
  frequency?: PlanFrequency,
];

const SAMPLE_PLANS: SamplePaymentPlan[] = [
  ["Ruth Abara", "Bridge", 2280_00, 76, "web"],
  ["Owen Pryce", "Root canal", 960_00, 66, "phone"],
  ["Leila Marsh", "Crown", 1150_00, 54, "web"],
  ["Victor Sousa", "Dentures", 1740_00, 43, "chat"],
  ["Hana Novak", "Night guard", 480_00, 26, "phone", "biweekly"],
  ["Isaac Bell", "Veneers", 1890_00, 18, "web"],
  ["Carmen Ortiz", "Extraction", 390_00, 4, "web", "weekly"],
];

const TERM_MONTHS = 6;

/** Inserts accounts with current payment plans and no email address, unless any plan exists. */
export async function seedSamplePaymentPlans(database: Database, now = Date.now()): Promise<void> {
  await runSeed(database, async (db) => {
    if (await db.paymentPlan.count()) return;
    const { timeZone } = await readSettings(db);
    const today = getLocalDate(now, timeZone);
    for (const [
      index,
      [name, chargeDescription, totalMinor, daysAgo, channel, frequency = "monthly"],
    ] of SAMPLE_PLANS.entries()) {
      const [firstName = "", lastName = ""] = name.split(" ");
      const number = `00${120_310 + 137 * index}`;
      const agreedOn = addDays(today, -daysAgo);
      const billedOn = addDays(agreedOn, -40);
      const { id: accountId } = await db.account.create({
        data: {
          ...{ number, firstName, lastName, ...generateAccountIdentifiers(number), zip: "02144" },
          createdAt: new Date(getInstantAtLocalTime(billedOn, "09:00", timeZone)),
        },
      });
      const insertEntry = (
        type: LedgerEntry["type"],
        amountMinor: number,
        date: string,
      ): Promise<string | null> =>
        insertLedgerEntry(
          { db, actor: SYSTEM_ACTOR, now: getInstantAtLocalTime(date, "12:00", timeZone) },
          {
            ...{ accountId, type, amountMinor, effectiveDate: date },
            description: type === "charge" ? chargeDescription : "Card at the desk",
            sourceKey: `sample:${number}:${date}`,
            charge: { dueDate: addDays(date, 30) },
          },
        );
      const chargeId = await insertEntry("charge", totalMinor, billedOn);

      const terms = buildStaffPlanTerms(await getAccountWithSettings(db, accountId), {
        count: countInstallments(TERM_MONTHS, frequency),
        frequency,
        monthlyMinor: null,
        firstDate: agreedOn,
      });
      if (!terms.ok) throw new Error(`Invalid sample plan for ${name}: ${terms.error.message}`);
      const { schedule } = terms.data;
      await db.paymentPlan.create({
        data: {
          ...{ accountId, totalMinor, channel, reference: generateReference("AGR") },
          agreedOn,
          chargeIds: chargeId ? [chargeId] : [],
          terms: terms.data,
          evidence: { note: "Sample data." },
          createdAt: new Date(getInstantAtLocalTime(agreedOn, "10:00", timeZone)),
          installments: {
            create: schedule.map((installment, offset) => ({ ...installment, number: offset + 1 })),
          },
        },
      });
      for (const { dueDate, amountMinor } of schedule.filter(({ dueDate }) => dueDate < today)) {
        await insertEntry("payment", amountMinor, dueDate);
      }
    }
  });
}
