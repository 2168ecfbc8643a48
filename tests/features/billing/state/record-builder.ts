// Builds the `AccountRecords` that the commands would store, without a database.
import { LEDGER_ENTRY_TYPES } from "@/lib/features/billing/ledger/entry-types";
import type { AccountRecords } from "@/lib/features/billing/state/account-records";
import { allocateLedger } from "@/lib/features/billing/state/allocate-ledger";

export function createRecordBuilder(startDate = "2027-01-04") {
  const records: AccountRecords = { entries: [], plan: null, holds: [] };
  let sequence = 0;
  const builder = {
    records,
    today: startDate,
    /** Returns the entry's id, which is its description too. `amountMinor` is unsigned. */
    post(type, amountMinor, { dueDate = null, insuranceMinor = 0, ...fields } = {}) {
      const { id = `${type} ${sequence}`, correctsId = null } = fields;
      const isCharge = type === "charge" && correctsId === null;
      records.entries.push({
        id,
        type,
        amountMinor: LEDGER_ENTRY_TYPES[type].sign * (correctsId ? -amountMinor : amountMinor),
        description: id,
        effectiveDate: builder.today,
        recordedAt: new Date(++sequence),
        sourceKey: id,
        correctsId,
        chargeIds: [],
        paymentPlanId: null,
        shortfallMinor: 0,
        shortfallDueDate: null,
        charge: isCharge ? { dueDate, insuranceMinor, personId: null, appointmentId: null } : null,
        ...fields,
      });
      return id;
    },
    voidEntry(correctsId: string) {
      const { type, amountMinor } = records.entries.find(({ id }) => id === correctsId);
      builder.post(type, Math.abs(amountMinor), { correctsId });
    },
    /** `schedule` maps each due date to its amount. Returns the plan's id. */
    agreePlan(schedule: Record<string, number>, id = "plan") {
      const { charges } = allocateLedger({ ...records, plan: null });
      records.plan = {
        id,
        reference: id,
        chargeIds: charges.filter(({ openMinor }) => openMinor > 0).map((charge) => charge.id),
        agreedOn: builder.today,
        createdAt: new Date(++sequence),
        creditedMinor: 0,
        installments: Object.entries(schedule).map(([dueDate, amountMinor], index) => ({
          number: index + 1,
          dueDate,
          amountMinor,
        })),
      };
      return id;
    },
  };
  return builder;
}
