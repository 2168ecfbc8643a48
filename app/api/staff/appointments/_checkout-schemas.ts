import { z } from "zod";
import {
  createFutureDateSchema,
  createNonNegativeMoneySchema,
  createTextSchema,
  Id,
  IdempotencyKey,
  NonNegativeInteger,
} from "@/app/_server/field-schemas";
import type { BusinessLocale } from "@/app/_server/parse-form";
import { COUNTER_PAYMENT_METHODS } from "@/lib/features/billing";
import type { AbsenceInput, CheckoutInput } from "@/lib/features/booking";
import { NextPath } from "./_appointment-form";

export const MAX_CHECK_NUMBER_CHARS = 30;

const CHECK_NUMBER_MESSAGE = "Enter the check's number.";

export function createCheckoutSchema(
  locale: BusinessLocale,
): z.ZodType<CheckoutInput & { next?: string }> {
  const Amount = createNonNegativeMoneySchema(locale);
  return z
    .object({
      nonce: IdempotencyKey,
      revision: NonNegativeInteger,
      checkoutCount: NonNegativeInteger.default(0),
      guarantorId: Id.optional(),
      accountId: Id.optional(),
      amount: Amount,
      description: createTextSchema("Describe the charge.").optional(),
      insurance: Amount.default(0),
      dueDate: createFutureDateSchema(locale).optional(),
      cash: Amount.default(0),
      check: Amount.default(0),
      checkNumber: createTextSchema(CHECK_NUMBER_MESSAGE, MAX_CHECK_NUMBER_CHARS).optional(),
      terminal: Amount.default(0),
      emailsReceipt: z.boolean().optional(),
      next: NextPath,
    })
    .refine(({ check, checkNumber }) => !check || checkNumber !== undefined, {
      path: ["checkNumber"],
      error: CHECK_NUMBER_MESSAGE,
    })
    .refine(({ check, checkNumber }) => check !== 0 || checkNumber === undefined, {
      path: ["check"],
      error: "Enter the check's amount, or clear its number.",
    })
    .transform(({ amount, insurance, cash, check, checkNumber, terminal, ...fields }) => ({
      ...fields,
      amountMinor: amount,
      insuranceMinor: insurance,
      payments: COUNTER_PAYMENT_METHODS.map((method) => ({
        method,
        amountMinor: { cash, check, terminal }[method],
        ...(method === "check" && { checkNumber }),
      })).filter(({ amountMinor }) => amountMinor > 0),
    }));
}

type AbsenceFields = Omit<AbsenceInput, "feeMinor"> & { fee?: number };

/** The fields that the no-show and cancellation forms share. */
export function createAbsenceShape(locale: BusinessLocale): {
  [Name in keyof AbsenceFields]-?: z.ZodOptional<z.ZodType<Required<AbsenceFields>[Name]>>;
} {
  return {
    reason: createTextSchema("Give the reason.").optional(),
    fee: createNonNegativeMoneySchema(locale).optional(),
    waivesFee: z.boolean().optional(),
    guarantorId: Id.optional(),
  };
}
