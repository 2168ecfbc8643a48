import { Field } from "@/app/_components/field";
import { notFoundScreen } from "@/app/_components/http-error-screens";
import { PostForm } from "@/app/_components/post-form";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { findCharge } from "@/lib/features/billing";
import { getAccountActionPath, withAccount } from "../_account-page";
import { ChargeSummary } from "../_charge-summary";
import { MoneyField } from "../../_money-field";

export default defineStaffPage(
  { access: "staff" },
  withAccount(async (account, { context, business: { currency, customerNoun }, query, form }) => {
    const charge = await findCharge(context, account.id, query.chargeId ?? "");
    if (!charge) return notFoundScreen;
    const dueDateHint = charge.hasInsurancePostings
      ? "If you change it, what insurance left unpaid is also due no sooner than this."
      : charge.dueDate
        ? undefined
        : "Without one, it is never overdue.";
    return {
      title: "Edit a charge",
      lead: "To change its amount, void it with a corrected amount.",
      content: (
        <PostForm
          action={getAccountActionPath(account.id, "charges")}
          hidden={{ chargeId: charge.id, version: charge.version }}
          className="card space-y-4"
        >
          <ChargeSummary customerNoun={customerNoun} charge={charge} currency={currency} />
          <Field
            name="dueDate"
            type="date"
            label="Due date"
            hint={dueDateHint}
            className="max-w-44"
            defaultValue={charge.dueDate ?? ""}
            required={charge.dueDate !== null}
            form={form}
          />
          {charge.isEstimateEditable && (
            <MoneyField
              name="insurance"
              label="Expected from insurance"
              hint={`The ${customerNoun} is not asked for this part.`}
              currency={currency}
              amountMinor={charge.insuranceClaimMinor || null}
              form={form}
            />
          )}
          <button className="button">Save the charge</button>
        </PostForm>
      ),
    };
  }),
);
