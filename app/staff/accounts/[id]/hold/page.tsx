import { Field, RadioGroup } from "@/app/_components/field";
import { PostForm } from "@/app/_components/post-form";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { MAX_TEXT_CHARS } from "@/app/_server/field-schemas";
import { HOLD_KIND_LABELS, STAFF_HOLD_KINDS } from "@/lib/features/billing";
import { getAccountActionPath, withAccount } from "../_account-page";
import { MoneyField } from "../../_money-field";

const STAFF_ONLY_MESSAGE = "No plan is offered. Only staff can discuss the account.";

const HOLD_DESCRIPTIONS = {
  dispute: "The disputed amount is not due, and is left out of new plans. Autopay pauses.",
  hardship: "They can still agree to a plan. Autopay pauses.",
  stop_contact:
    "Covers every account with this email or number. Receipts, appointment emails, a plan and autopay go on.",
  attorney: `${STAFF_ONLY_MESSAGE} Autopay pauses.`,
  bankruptcy: `${STAFF_ONLY_MESSAGE} Autopay ends, and they are not asked to pay.`,
} satisfies Record<(typeof STAFF_HOLD_KINDS)[number], string>;

const HOLD_OPTIONS = STAFF_HOLD_KINDS.map((value) => ({
  value,
  hint: HOLD_DESCRIPTIONS[value],
  label: HOLD_KIND_LABELS[value],
}));

export default defineStaffPage(
  { access: "staff" },
  withAccount((account, { business, form }) => ({
    title: "Place a hold",
    lead: "No reminders go out until the hold is lifted.",
    content: (
      <PostForm action={getAccountActionPath(account.id, "holds")} className="card space-y-4">
        <RadioGroup
          name="kind"
          legend="Kind of hold"
          options={HOLD_OPTIONS}
          checked={form?.values.kind}
        />
        <MoneyField
          name="amount"
          label="Amount in dispute (optional)"
          hint="For a dispute over part of the balance."
          currency={business.currency}
          form={form}
        />
        <Field
          name="reason"
          label="Reason"
          rows={2}
          maxLength={MAX_TEXT_CHARS}
          required
          form={form}
        />
        <button className="button">Place the hold</button>
      </PostForm>
    ),
  })),
);
