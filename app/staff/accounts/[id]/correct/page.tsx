import { nanoid } from "nanoid";
import { MoneyTable } from "@/app/_components/billing/money-table";
import { Field } from "@/app/_components/field";
import { notFoundScreen } from "@/app/_components/http-error-screens";
import { Notice } from "@/app/_components/notice";
import { PostForm } from "@/app/_components/post-form";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { MAX_TEXT_CHARS } from "@/app/_server/field-schemas";
import { findVoidCandidate, isChargeType } from "@/lib/features/billing";
import { formatMoney } from "@/lib/shared/money/money";
import { getAccountActionPath, withAccount } from "../_account-page";
import { toLedgerRow } from "../_ledger-row";
import { MoneyField } from "../../_money-field";

export default defineStaffPage(
  { access: "staff" },
  withAccount(async (account, { context, business: { currency, customerNoun }, query, form }) => {
    const match = await findVoidCandidate(context, account.id, query.entry ?? "");
    if (!match) return notFoundScreen;
    const { entry, correction, writeOff, dependentEntries } = match;
    if (correction) {
      const rows = [entry, correction].map((item) => toLedgerRow(item, currency));
      return {
        title: "This entry has been voided",
        content: (
          <div className="card">
            <MoneyTable caption="Entries" rows={rows} />
          </div>
        ),
      };
    }
    const formatAmount = (amountMinor: number): string => formatMoney(amountMinor, currency);
    const rows = [
      toLedgerRow(entry, currency),
      ...(writeOff ? [toLedgerRow(writeOff, currency)] : []),
      { label: "Balance now", amount: formatAmount(account.balanceMinor) },
    ];
    const total = {
      label: "Balance after the void",
      detail: "Before any corrected amount",
      amount: formatAmount(account.balanceMinor - entry.amountMinor - (writeOff?.amountMinor ?? 0)),
    };
    return {
      title: "Void an entry",
      lead: "A new entry reverses this one, and both stay in the ledger.",
      content: (
        <PostForm
          action={getAccountActionPath(account.id, "corrections")}
          hidden={{ entryId: entry.id, nonce: nanoid() }}
          className="card space-y-6"
        >
          <MoneyTable caption="Effect" rows={rows} total={total} />
          {dependentEntries.length > 0 && (
            <Notice tone="caution">
              <p>
                Insurance, a credit or a write-off is posted on this charge. Enter a corrected
                amount, or void that first.
              </p>
            </Notice>
          )}
          <MoneyField
            name="correctedAmount"
            label="Corrected amount (optional)"
            hint={
              isChargeType(entry.type)
                ? "It is posted with the same dates, and keeps this charge's payments. Without it, payments go to other charges or become a credit."
                : "It is posted with the same date and method, and is applied in the same way."
            }
            currency={currency}
            form={form}
          />
          <Field
            name="note"
            label="What was wrong?"
            hint={`The ${customerNoun} sees this.`}
            maxLength={MAX_TEXT_CHARS}
            required
            form={form}
          />
          <button className="button">Void this entry</button>
        </PostForm>
      ),
    };
  }),
);
