// Runs the operations of the model-based test through the product's commands.
import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { executeAccountCommand } from "@/lib/features/billing/accounts/execute-account-command";
import { liftHold, placeHold } from "@/lib/features/billing/holds/hold-repository";
import { findCharge } from "@/lib/features/billing/ledger/charge-repository";
import { postInsurance } from "@/lib/features/billing/ledger/post-insurance";
import { postLedgerEntry } from "@/lib/features/billing/ledger/post-ledger-entry";
import { postStaffLedgerEntry } from "@/lib/features/billing/ledger/staff-ledger-commands";
import { voidLedgerEntry } from "@/lib/features/billing/ledger/void-ledger-entry";
import {
  createStaffPaymentPlan,
  endStaffPaymentPlan,
} from "@/lib/features/billing/plans/staff-plan-commands";
import { SUCCESS } from "@/lib/shared/result";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { sumUnits, UNIT_MINOR } from "./reference-model";

/** Returns a function that executes one `Operation` on `accountId`. An entry's description is its key. */
export function createCommandDriver(accountId: string) {
  return async (context, operation) => {
    const { db, now } = context;
    const { kind, entry, units, holdKind, plan } = operation;
    const nonce = randomUUID();
    const livePlan = await db.paymentPlan.findFirst({ where: { accountId, status: "live" } });
    const getEntryId = async (description) =>
      (await db.ledgerEntry.findFirstOrThrow({ where: { accountId, description } })).id;
    const executeLocked = (handler) =>
      executeAccountCommand(context, accountId, (command) => handler(command).then(() => SUCCESS));
    const postCardEntry = (fields) => {
      const sourceKey = `processor:${accountId} ${entry.key}:${nonce}`;
      return executeLocked((command) =>
        postLedgerEntry(command, { accountId, sourceKey, ...fields }),
      );
    };

    async function postEntry() {
      const { type, key, date, dueDate, chargeKey, planKey, insuranceUnits } = entry;
      const amountMinor = entry.units * UNIT_MINOR;
      const fields = { type, amountMinor, description: key, effectiveDate: date };
      const chargeIds = chargeKey ? [await getEntryId(chargeKey)] : [];
      if (entry.isCard) return postCardEntry({ ...fields, chargeIds });
      if (type === "insurance") {
        const { id, version, insuranceClaimMinor } = await findCharge(
          context,
          accountId,
          chargeIds[0],
        );
        return postInsurance(context, accountId, {
          ...{ ...fields, dueDate, chargeId: id, version, nonce },
          paidMinor: amountMinor,
          stillExpectedMinor: Math.max(
            0,
            insuranceClaimMinor - amountMinor - insuranceUnits * UNIT_MINOR,
          ),
          writeOffMinor: 0,
        });
      }
      return postStaffLedgerEntry(context, accountId, {
        ...fields,
        nonce,
        ...(type === "charge" && {
          charge: { dueDate, insuranceMinor: insuranceUnits * UNIT_MINOR },
        }),
        ...(chargeKey && { target: { kind: "charges", chargeIds } }),
        ...(planKey && { target: { kind: "plan", paymentPlanId: livePlan.id } }),
      });
    }

    const endPlan = () =>
      endStaffPaymentPlan(context, accountId, { reference: livePlan.reference, note: "Ended" });
    const commands = {
      entry: postEntry,
      void: async () =>
        voidLedgerEntry(context, accountId, {
          entryId: await getEntryId(entry.key),
          note: "Void",
          nonce,
        }),
      cardRefund: () =>
        postCardEntry({
          type: "refund",
          amountMinor: units * UNIT_MINOR,
          description: "Refund",
          effectiveDate: getLocalDate(now, "America/New_York"),
        }),
      placeHold: () => {
        const amountMinor = units ? units * UNIT_MINOR : undefined;
        return executeLocked((command) =>
          placeHold(command, { accountId, kind: holdKind, reason: "Placed", amountMinor }),
        );
      },
      async liftHold() {
        const { id } = await db.hold.findFirstOrThrow({
          where: { accountId, kind: holdKind, liftedAt: null },
        });
        return executeLocked((command) => liftHold(command, { id }, "Lifted"));
      },
      plan: () =>
        createStaffPaymentPlan(context, accountId, {
          count: plan.installments.length,
          monthlyMinor: plan.installments[0].units * UNIT_MINOR,
          firstDate: plan.installments[0].dueDate,
          totalMinor: sumUnits(plan.installments) * UNIT_MINOR,
          replaces: livePlan?.reference ?? null,
          note: "Agreed",
          nonce,
        }),
      endPlan,
      days: () => SUCCESS,
    };
    expect(await commands[kind]()).toMatchObject({ ok: true });
  };
}
