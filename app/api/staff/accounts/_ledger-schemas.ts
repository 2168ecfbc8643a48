import { z } from "zod";
import {
  createDueDateSchema,
  createFutureDateSchema,
  createMoneySchema,
  createNonNegativeMoneySchema,
  createPastDateSchema,
  createTextSchema,
  Id,
  IdempotencyKey,
  Note,
  Version,
} from "@/app/_server/field-schemas";
import type { BusinessLocale } from "@/app/_server/parse-form";
import {
  isChargeType,
  PAYMENT_METHOD_LABELS,
  type postInsurance,
  type StaffLedgerEntryInput,
  type updateCharge,
  type voidLedgerEntry,
} from "@/lib/features/billing";

const DESCRIPTION_MESSAGE = "Describe it, in words that they will recognize.";

const ENTRY_TYPES = [
  "charge",
  "fee",
  "interest",
  "refund",
  "payment",
  "credit",
  "write_off",
] as const;

/** `online` is reserved for the payment processor. */
export const STAFF_PAYMENT_METHODS = ["cash", "check", "terminal", "other"] as const;

/** `charges` holds the checkboxes `charges.<id>`. */
const TargetFields = z.object({
  applyTo: z.enum(["plan", "charges", "oldest"], "Choose what it pays.").optional(),
  paymentPlanId: Id.optional(),
  charges: z.record(Id, z.literal("on")).default({}),
});

function toTarget({
  applyTo,
  paymentPlanId = "",
  charges,
}: z.infer<typeof TargetFields>): StaffLedgerEntryInput["target"] {
  const chargeIds = Object.keys(charges);
  if (applyTo === "charges" || chargeIds.length > 0) return { kind: "charges", chargeIds };
  return applyTo === "plan" ? { kind: applyTo, paymentPlanId } : applyTo && { kind: applyTo };
}

export function createLedgerEntrySchema(locale: BusinessLocale): z.ZodType<StaffLedgerEntryInput> {
  return z
    .object({
      type: z.enum(ENTRY_TYPES, "Choose what to record."),
      amount: createMoneySchema(locale),
      description: createTextSchema(DESCRIPTION_MESSAGE).optional(),
      date: createPastDateSchema(locale),
      nonce: IdempotencyKey,
      method: z.enum(STAFF_PAYMENT_METHODS, "Choose how it was paid.").optional(),
      dueDate: createDueDateSchema(locale).optional(),
      personId: Id.optional(),
      insurance: createNonNegativeMoneySchema(locale).optional(),
      ...TargetFields.shape,
    })
    .refine(
      ({ applyTo = "charges", charges }) =>
        applyTo === "charges" || Object.keys(charges).length === 0,
      {
        path: ["applyTo"],
        error: "Choose “The charges checked below”, or uncheck them.",
      },
    )
    .refine(({ type, description, method }) => description ?? (type === "payment" && method), {
      path: ["description"],
      error: DESCRIPTION_MESSAGE,
    })
    .transform((form) => {
      const { type, nonce, dueDate, personId, insurance: insuranceMinor } = form;
      const method = type === "payment" || type === "refund" ? form.method : undefined;
      const description = form.description ?? PAYMENT_METHOD_LABELS[method ?? "other"];
      const entry = {
        type,
        nonce,
        description,
        amountMinor: form.amount,
        effectiveDate: form.date,
      };
      return isChargeType(type)
        ? { ...entry, charge: { dueDate, personId, insuranceMinor } }
        : { ...entry, method, target: toTarget(form) };
    });
}

/** Both the query of the preview page and the form that it posts. */
export function createInsuranceSchema(
  locale: BusinessLocale,
): z.ZodType<Parameters<typeof postInsurance>[2]> {
  return z
    .object({
      chargeId: Id,
      amount: createNonNegativeMoneySchema(locale),
      stillExpected: createNonNegativeMoneySchema(locale).default(0),
      writeOff: createNonNegativeMoneySchema(locale).default(0),
      description: createTextSchema(DESCRIPTION_MESSAGE).optional(),
      date: createPastDateSchema(locale),
      dueDate: createFutureDateSchema(locale),
      version: Version,
      nonce: IdempotencyKey,
    })
    .transform(({ amount, stillExpected, writeOff, description, date, ...posting }) => ({
      ...posting,
      paidMinor: amount,
      stillExpectedMinor: stillExpected,
      writeOffMinor: writeOff,
      description: description ?? (amount > 0 ? "Insurance payment" : "Insurance denied the claim"),
      effectiveDate: date,
    }));
}

export function createChargeEditSchema(
  locale: BusinessLocale,
): z.ZodType<Parameters<typeof updateCharge>[2]> {
  return z
    .object({
      chargeId: Id,
      dueDate: createDueDateSchema(locale).nullable().default(null),
      insurance: createNonNegativeMoneySchema(locale).default(0),
      version: Version,
    })
    .transform(({ insurance, ...charge }) => ({ ...charge, insuranceClaimMinor: insurance }));
}

export function createVoidSchema(
  locale: BusinessLocale,
): z.ZodType<Parameters<typeof voidLedgerEntry>[2]> {
  return z
    .object({
      entryId: Id,
      note: Note,
      nonce: IdempotencyKey,
      correctedAmount: createMoneySchema(locale).optional(),
    })
    .transform(({ correctedAmount, ...input }) => ({ ...input, correctedMinor: correctedAmount }));
}
