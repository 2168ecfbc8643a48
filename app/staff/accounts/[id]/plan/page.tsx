import { nanoid } from "nanoid";
import { PlanTermsCard } from "@/app/_components/billing/plan-terms-card";
import { ErrorSummary } from "@/app/_components/error-summary";
import { Field } from "@/app/_components/field";
import { Notice } from "@/app/_components/notice";
import { PostForm } from "@/app/_components/post-form";
import type { Screen } from "@/app/_components/screen";
import { withFilters } from "@/app/_components/staff/list-controls";
import type { PageContext } from "@/app/_server/define-page";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { MAX_TEXT_CHARS } from "@/app/_server/field-schemas";
import { fromZodError } from "@/app/_server/http-errors";
import { coerceFormValue, getBusinessLocale } from "@/app/_server/parse-form";
import { createPlanPreviewSchema } from "@/app/api/staff/accounts/_input-schemas";
import {
  buildStaffPlanTerms,
  getAccountPath,
  getFirstPaymentDates,
  hasActiveAutopay,
  HOLD_KIND_LABELS,
  type AccountRecord,
  type PlanFrequency,
  type StoredPaymentPlan,
} from "@/lib/features/billing";
import { formatMoney } from "@/lib/shared/money/money";
import type { Failure } from "@/lib/shared/result";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { getAccountActionPath, withAccount } from "../_account-page";
import { MoneyField } from "../../_money-field";

const FREQUENCY_OPTIONS = [
  { value: "monthly", label: "Monthly" },
  { value: "biweekly", label: "Every two weeks" },
  { value: "weekly", label: "Weekly" },
] satisfies { value: PlanFrequency; label: string }[];

function renderPlanFormScreen(
  account: AccountRecord,
  { context, business, query }: PageContext<"staff">,
  failure?: Failure,
): Screen {
  const { earliest, suggested } = getFirstPaymentDates({ account, business }, context.now);
  const form = { values: query, fields: failure?.error.fields ?? [] };
  return {
    title: account.activePlanReference === null ? "Record a plan" : "Replace the plan",
    lead: `It covers the ${formatMoney(account.allocation.payableMinor, business.currency)} that the ${business.customerNoun} owes, apart from anything disputed or expected from insurance. You see every payment before it is recorded.`,
    notice: failure && <ErrorSummary message={failure.error.message} fields={form.fields} />,
    content: (
      <form className="card space-y-4">
        <Field
          name="frequency"
          label="How often"
          options={FREQUENCY_OPTIONS}
          className="max-w-44"
          form={form}
        />
        <Field
          name="count"
          label="Number of payments"
          inputMode="numeric"
          className="max-w-44"
          required
          form={form}
        />
        <MoneyField
          name="monthly"
          label="Amount of each payment (optional)"
          hint="The last payment takes what is left. Leave it empty for equal payments."
          currency={business.currency}
          form={form}
        />
        <Field
          name="firstDate"
          type="date"
          label="First payment"
          className="max-w-44"
          defaultValue={suggested}
          min={earliest}
          required
          form={form}
        />
        <button className="button">Preview the plan</button>
      </form>
    ),
  };
}

async function renderPlanPreviewScreen(
  account: AccountRecord,
  { context, business, query, form }: PageContext<"staff">,
  terms: StoredPaymentPlan["terms"],
): Promise<Screen> {
  const endsAutopay =
    account.activePlanReference !== null && (await hasActiveAutopay(context, account.id));
  const { activePlanReference, email, holds } = account;
  const { count, monthly, firstDate } = query;
  const hidden = {
    count,
    monthly,
    firstDate,
    frequency: terms.frequency,
    endsAutopay: endsAutopay ? "on" : undefined,
    totalMinor: terms.totalMinor,
    replaces: activePlanReference ?? "",
    nonce: nanoid(),
  };
  const copyMessage = email
    ? `A copy goes to ${email}.`
    : "There is no email on file, so print this page as their copy.";
  return {
    title: "Check the plan",
    lead: `For ${wrapBidiIsolate(terms.customer)}. ${activePlanReference ? `It replaces ${activePlanReference}. ` : ""}${copyMessage}`,
    content: (
      <>
        {endsAutopay && (
          <Notice tone="caution">
            <p>
              <strong>Autopay will stop.</strong> The {business.customerNoun} agreed to it for{" "}
              {activePlanReference} only. We email them as soon as you record this plan, and they
              can turn it on again from their bill.
            </p>
          </Notice>
        )}
        {holds.length > 0 && (
          <Notice tone="caution">
            <p>
              On hold: {holds.map(({ kind }) => HOLD_KIND_LABELS[kind]).join(", ")}. A plan lifts no
              hold.
            </p>
          </Notice>
        )}
        <PlanTermsCard terms={terms} />
        <PostForm
          action={getAccountActionPath(account.id, "plan")}
          hidden={hidden}
          className="card space-y-4 print:hidden"
        >
          <Field
            name="note"
            label={`How did the ${business.customerNoun} agree?`}
            hint="Kept with the plan as evidence."
            rows={2}
            maxLength={MAX_TEXT_CHARS}
            required
            form={form}
          />
          <div className="actions">
            <button className="button">Record this plan</button>
            <a
              href={withFilters(`${getAccountPath(account.id)}/plan`, query, { change: "1" })}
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

// The preview is rendered from the query, so it always reflects the current balance.
export default defineStaffPage(
  { access: "staff" },
  withAccount((account, page) => {
    const { context, business, query } = page;
    if (query.count === undefined || query.change) return renderPlanFormScreen(account, page);
    const plan = coerceFormValue(
      createPlanPreviewSchema(getBusinessLocale(business, context.now)),
    ).safeParse(query);
    if (!plan.success) return renderPlanFormScreen(account, page, fromZodError(plan.error));
    const terms = buildStaffPlanTerms({ account, business }, plan.data);
    return terms.ok
      ? renderPlanPreviewScreen(account, page, terms.data)
      : renderPlanFormScreen(account, page, terms);
  }),
);
