import { z } from "zod";
import {
  createDueDateSchema,
  createFutureDateSchema,
  createMoneySchema,
  createPastDateSchema,
  createPhoneSchema,
  createTextSchema,
  Id,
  IdempotencyKey,
  Version,
  ZipCode,
} from "@/app/_server/field-schemas";
import type { BusinessLocale } from "@/app/_server/parse-form";
import {
  AccountNumber,
  PlanFrequency,
  type AccountDetails,
  type buildStaffPlanTerms,
  type createAccount,
  type createStaffPaymentPlan,
} from "@/lib/features/billing";
import { EmailAddress } from "@/lib/platform/auth/email-address";
import { PersonName } from "@/lib/shared/text/contact-details";

type FormShape<Fields> = { [Name in keyof Fields]: z.ZodType<Fields[Name]> };

function createDetailsShape(
  locale: BusinessLocale,
): FormShape<Omit<AccountDetails, "minimumMonthlyMinor"> & { minimum: number | null }> {
  return {
    firstName: PersonName.nullish().transform((name) => name ?? ""),
    lastName: PersonName,
    email: EmailAddress.nullable().default(null),
    phone: createPhoneSchema(locale).nullable().default(null),
    zip: ZipCode.nullable().default(null),
    minimum: createMoneySchema(locale).nullable().default(null),
  };
}

export function createAccountEditSchema(
  locale: BusinessLocale,
): z.ZodType<AccountDetails & { version?: string; dueDate?: string }> {
  return z
    .object({
      ...createDetailsShape(locale),
      version: Version.optional(),
      dueDate: createDueDateSchema(locale).optional(),
    })
    .transform(({ minimum, ...details }) => ({ ...details, minimumMonthlyMinor: minimum }));
}

export function createNewAccountSchema(
  locale: BusinessLocale,
): z.ZodType<Parameters<typeof createAccount>[1]> {
  return z
    .object({
      number: AccountNumber.optional(),
      nonce: IdempotencyKey,
      amount: createMoneySchema(locale).nullish(),
      description: createTextSchema("Say what the charge is for.").nullish(),
      date: createPastDateSchema(locale).nullish(),
      dueDate: createDueDateSchema(locale).nullish(),
      ...createDetailsShape(locale),
    })
    .refine(({ amount, description }) => Boolean(amount) || !description, {
      path: ["amount"],
      error: "Enter the amount of the opening charge, or leave its description empty.",
    })
    .transform(({ amount, description, date, dueDate, minimum, ...account }) => ({
      ...account,
      minimumMonthlyMinor: minimum,
      charge: amount
        ? {
            amountMinor: amount,
            description: description ?? "Opening balance",
            effectiveDate: date ?? locale.today,
            ...(dueDate && { charge: { dueDate } }),
          }
        : null,
    }));
}

/** 50 years of monthly payments. A higher count is assumed to be a typing error. */
const MAX_INSTALLMENT_COUNT = 600;
const INVALID_COUNT_MESSAGE = `Enter a number of payments from 1 to ${MAX_INSTALLMENT_COUNT}.`;

function createPlanShape(locale: BusinessLocale): FormShape<{
  count: number;
  monthly: number | null;
  firstDate: string;
  frequency: PlanFrequency;
}> {
  return {
    count: z
      .int(INVALID_COUNT_MESSAGE)
      .min(1, INVALID_COUNT_MESSAGE)
      .max(MAX_INSTALLMENT_COUNT, INVALID_COUNT_MESSAGE),
    monthly: createMoneySchema(locale).nullable().default(null),
    firstDate: createFutureDateSchema(locale),
    frequency: z
      .enum(PlanFrequency.options, "Choose how often payments are due.")
      .default("monthly"),
  };
}

/** The query of the plan's preview page. */
export function createPlanPreviewSchema(
  locale: BusinessLocale,
): z.ZodType<Parameters<typeof buildStaffPlanTerms>[1]> {
  return z
    .object(createPlanShape(locale))
    .transform(({ monthly, ...plan }) => ({ ...plan, monthlyMinor: monthly }));
}

export function createPaymentPlanSchema(
  locale: BusinessLocale,
): z.ZodType<Parameters<typeof createStaffPaymentPlan>[2]> {
  return z
    .object({
      ...createPlanShape(locale),
      totalMinor: z.int(),
      endsAutopay: z.boolean().optional(),
      replaces: Id.nullable().default(null),
      note: createTextSchema("Say how they agreed to this plan."),
      nonce: IdempotencyKey,
    })
    .transform(({ monthly, ...plan }) => ({ ...plan, monthlyMinor: monthly }));
}
