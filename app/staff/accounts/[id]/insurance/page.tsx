import { nanoid } from "nanoid";
import { MoneyTable } from "@/app/_components/billing/money-table";
import { ErrorSummary } from "@/app/_components/error-summary";
import { Field } from "@/app/_components/field";
import { notFoundScreen } from "@/app/_components/http-error-screens";
import { PostForm } from "@/app/_components/post-form";
import type { Screen } from "@/app/_components/screen";
import { withFilters } from "@/app/_components/staff/list-controls";
import type { PageContext } from "@/app/_server/define-page";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { MAX_TEXT_CHARS } from "@/app/_server/field-schemas";
import { fromZodError } from "@/app/_server/http-errors";
import { coerceFormValue, getBusinessLocale } from "@/app/_server/parse-form";
import { createInsuranceSchema } from "@/app/api/staff/accounts/_ledger-schemas";
import {
  calculateInsuranceEffect,
  canPostEntry,
  findCharge,
  getAccountPath,
  getDefaultDueDate,
  POSTING_STALE_ERROR,
  type ChargeDetails,
  type InsurancePosting,
} from "@/lib/features/billing";
import { formatMoney } from "@/lib/shared/money/money";
import type { Failure } from "@/lib/shared/result";
import { formatShortDate } from "@/lib/shared/time/format-time";
import { getAccountActionPath, withAccount } from "../_account-page";
import { ChargeSummary } from "../_charge-summary";
import { MoneyField } from "../../_money-field";

function renderInsuranceFormScreen(
  charge: ChargeDetails,
  { actor, context, business, query, form: rejectedForm }: PageContext<"staff">,
  failure?: Failure,
): Screen {
  const { currency, today } = getBusinessLocale(business, context.now);
  const form = { values: query, fields: failure?.error.fields ?? [] };
  const defaultDueDate = getDefaultDueDate(business, context.now);
  const dateProps = { type: "date", className: "max-w-44", required: true, form };
  return {
    title: "Post insurance",
    lead: `What insurance does not pay moves to the ${business.customerNoun}. You see the result before it is posted.`,
    notice: failure && !rejectedForm && (
      <ErrorSummary message={failure.error.message} fields={form.fields} />
    ),
    content: (
      <form className="card space-y-4">
        <input type="hidden" name="chargeId" value={charge.id} />
        <input type="hidden" name="version" value={charge.version} />
        <ChargeSummary customerNoun={business.customerNoun} charge={charge} currency={currency} />
        <MoneyField
          name="amount"
          label="Insurance paid"
          hint="Enter 0 for a denial."
          required
          {...{ currency, form }}
        />
        {charge.insuranceClaimMinor > 0 && (
          <MoneyField
            name="stillExpected"
            label="Still expected from a second insurer (optional)"
            {...{ currency, form }}
          />
        )}
        {canPostEntry(actor, "write_off") && (
          <MoneyField
            name="writeOff"
            label="Contractual write-off (optional)"
            hint="The part that your contract with the insurer does not let you bill."
            {...{ currency, form }}
          />
        )}
        <Field
          name="description"
          label="Description (optional)"
          hint={`The ${business.customerNoun} sees this. For example: Delta Dental, check 5512.`}
          maxLength={MAX_TEXT_CHARS}
          form={form}
        />
        <Field name="date" label="Date received" defaultValue={today} max={today} {...dateProps} />
        <Field
          name="dueDate"
          label="The rest is due on"
          defaultValue={
            charge.dueDate && charge.dueDate > defaultDueDate ? charge.dueDate : defaultDueDate
          }
          min={today}
          {...dateProps}
        />
        <button className="button">Review</button>
      </form>
    ),
  };
}

function renderInsurancePreviewScreen(
  accountId: string,
  { business, query }: PageContext<"staff">,
  charge: ChargeDetails,
  posting: InsurancePosting & { nonce: string; customerChangeMinor: number },
): Screen {
  const { currency } = business;
  const { paidMinor, customerChangeMinor: changeMinor } = posting;
  const formatAmount = (amountMinor: number): string => formatMoney(amountMinor, currency);
  const optionalRows = [
    ["Still expected from a second insurer", posting.stillExpectedMinor],
    ["Written off", posting.writeOffMinor],
  ] as const;
  const rows = [
    { label: <bdi>{posting.description}</bdi>, amount: formatAmount(paidMinor) },
    ...optionalRows
      .filter(([, amountMinor]) => amountMinor > 0)
      .map(([label, amountMinor]) => ({ label, amount: formatAmount(amountMinor) })),
  ];
  const total = {
    label:
      changeMinor < 0
        ? `Comes off the ${business.customerNoun}'s share`
        : `Moves to the ${business.customerNoun}`,
    detail: changeMinor > 0 && `Due ${formatShortDate(posting.dueDate)}`,
    amount: formatAmount(Math.abs(changeMinor)),
  };
  const { chargeId, version, amount, stillExpected, writeOff, description, date, dueDate } = query;
  const hidden = { chargeId, version, amount, stillExpected, writeOff, description, date, dueDate };
  return {
    title: paidMinor > 0 ? "Check the insurance payment" : "Check the denial",
    content: (
      <>
        <div className="card">
          <ChargeSummary customerNoun={business.customerNoun} charge={charge} currency={currency} />
        </div>
        <PostForm
          action={getAccountActionPath(accountId, "insurance")}
          hidden={{ ...hidden, nonce: posting.nonce }}
          className="card space-y-6"
        >
          <MoneyTable caption="Effect" rows={rows} total={total} />
          <div className="actions">
            <button className="button">
              {paidMinor > 0 ? `Post ${formatAmount(paidMinor)}` : "Post the denial"}
            </button>
            <a
              href={withFilters(`${getAccountPath(accountId)}/insurance`, hidden, { change: "1" })}
              className="link text-center"
            >
              Change it
            </a>
          </div>
        </PostForm>
      </>
    ),
  };
}

// The preview is rendered from the query, so it always reflects the current charge.
export default defineStaffPage(
  { access: "staff" },
  withAccount(async (account, page) => {
    const { context, business, query } = page;
    const charge = await findCharge(context, account.id, query.chargeId ?? "");
    if (!charge) return notFoundScreen;
    if (query.amount === undefined || query.change) return renderInsuranceFormScreen(charge, page);
    if (query.version !== charge.version)
      return renderInsuranceFormScreen(charge, page, POSTING_STALE_ERROR);
    const schema = createInsuranceSchema(getBusinessLocale(business, context.now));
    const posting = coerceFormValue(schema).safeParse({ ...query, nonce: nanoid() });
    if (!posting.success)
      return renderInsuranceFormScreen(charge, page, fromZodError(posting.error));
    const effect = calculateInsuranceEffect(charge, posting.data, business.currency);
    return effect.ok
      ? renderInsurancePreviewScreen(account.id, page, charge, { ...posting.data, ...effect.data })
      : renderInsuranceFormScreen(charge, page, effect);
  }),
);
