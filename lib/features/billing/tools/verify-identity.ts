import { z } from "zod";
import { defineLocalWriteTool } from "@/lib/runtime/tools/define-tool";
import { defineDateField, defineTextField } from "@/lib/runtime/tools/field-schemas";
import type { ToolSuccess } from "@/lib/runtime/tools/tool";
import { tokenizeName } from "@/lib/shared/text/match-name";
import { parseLast4, parseStatementCode, parseZipCode } from "@/lib/shared/text/parse-digits";
import { ACCOUNT_GRANT, VERIFICATION_TTL_MS } from "../verification/account-grant";
import { verifyAccount, type VerificationAnswers } from "../verification/verify-account";
import { buildOfferSummary, createPresentedOffersGrant } from "./offer-summary";

const LAST4_MESSAGE = "Give the last four digits of the account number.";
const ZIP_MESSAGE = "Give the five digits of the ZIP code.";

/** Unparsable input fails validation, so it does not count as an attempt. */
function createAnswerSchema(
  parse: (input: string | number) => string | null,
  message: string,
): z.ZodType<string> {
  return z
    .union([z.string().max(200, message), z.number()], message)
    .transform(parse)
    .pipe(z.string(message));
}

function buildUnverifiedResult(nextStep: string): ToolSuccess {
  return { ok: true, data: { verified: false, next_step: nextStep }, message: nextStep };
}

export const verifyIdentityTool = defineLocalWriteTool({
  id: "verify_identity",
  title: "Confirm who you are",
  description:
    "Check the last four digits of the account and its ZIP code. A customer who gave us no ZIP code gives the account holder's date of birth instead. The statement code is enough by itself. Do this before discussing any balance.",
  input: z
    .strictObject({
      account_last4: createAnswerSchema(parseLast4, LAST4_MESSAGE)
        .meta({ title: "Last four digits of the account number" })
        .optional(),
      zip: createAnswerSchema(parseZipCode, ZIP_MESSAGE).meta({ title: "ZIP code" }).optional(),
      date_of_birth: defineDateField("Date of birth").optional(),
      statement_code: createAnswerSchema(
        parseStatementCode,
        "Give the 12 letters and digits of the statement code.",
      )
        .meta({ title: "Statement code" })
        .optional(),
      last_name: defineTextField(
        "Last name",
        100,
        "Only when a reply has asked for it.",
      ).optional(),
    })
    .check(({ value, issues }) => {
      if (value.statement_code !== undefined) return;
      // The runtime asks for a field whose issue has an undefined `input`.
      const reportMissing = (field: string, message: string): void => {
        issues.push({ code: "custom", path: [field], message, input: undefined });
      };
      if (value.account_last4 === undefined) reportMissing("account_last4", LAST4_MESSAGE);
      if ((value.zip ?? value.date_of_birth) === undefined) reportMissing("zip", ZIP_MESSAGE);
    }),
  hasSecretInput: true,
  needsNoConfirmation: true,
  spoken: { flag: "verified" },

  freeze(input, { actor }) {
    const { account_last4: last4, statement_code: statementCode = "", last_name: name } = input;
    const request: VerificationAnswers =
      last4 === undefined || statementCode !== ""
        ? { statementCode }
        : {
            last4,
            zip: input.zip,
            dateOfBirth: input.date_of_birth,
            lastName: tokenizeName(name ?? "").length > 0 ? name : undefined,
          };
    return { ok: true, request, preview: {}, lockKey: `verification:${actor.sessionId}` };
  },

  async apply(answers: VerificationAnswers, context) {
    const result = await verifyAccount(context, answers);
    // A tool failure would roll back the count of failed attempts.
    if (!result.ok) return buildUnverifiedResult(result.error.message);
    const snapshot = result.data;
    // A date of birth matches only an account without a ZIP code.
    const digitsMethod = snapshot.account.hasZip ? "account_zip" : "account_birth_date";
    const method = "statementCode" in answers ? "statement_code" : digitsMethod;
    return {
      ok: true,
      data: { verified: true, ...buildOfferSummary(snapshot, context.now) },
      actions: { situation: "negotiation" },
      grants: [
        { name: ACCOUNT_GRANT, value: snapshot.account.id, ttlMs: VERIFICATION_TTL_MS, method },
        createPresentedOffersGrant(snapshot, context.now),
      ],
    };
  },
});
