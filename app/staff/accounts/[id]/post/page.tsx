import { nanoid } from "nanoid";
import { Field, RadioGroup } from "@/app/_components/field";
import { notFoundScreen, renderHttpErrorScreen } from "@/app/_components/http-error-screens";
import { PostForm } from "@/app/_components/post-form";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { MAX_TEXT_CHARS } from "@/app/_server/field-schemas";
import { ACCESS_ERRORS } from "@/app/_server/http-errors";
import {
  canPostEntry,
  getDefaultDueDate,
  listChargeRows,
  LEDGER_ENTRY_TYPES,
  type LedgerEntry,
} from "@/lib/features/billing";
import { listAccountPeople } from "@/lib/features/people";
import { formatMoney } from "@/lib/shared/money/money";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { getAccountActionPath, withAccount } from "../_account-page";
import { MoneyField } from "../../_money-field";
import { ChargeFields, MethodField, TargetFields } from "./_entry-fields";

interface EntryFormConfig {
  type: LedgerEntry["type"];
  title: string;
  effect: string;
  example: string;
  button: string;
}

const ENTRY_FORMS: EntryFormConfig[] = [
  {
    type: "payment",
    title: "Record a payment",
    effect: "Money that you have received lowers it. Too much becomes a credit.",
    example: "Check 1042",
    button: "Record the payment",
  },
  {
    type: "charge",
    title: "Add a charge",
    effect: "A charge raises it. A plan that is already agreed does not change.",
    example: "Cleaning",
    button: "Add the charge",
  },
  {
    type: "credit",
    title: "Give a credit",
    effect: "A credit lowers it without any money changing hands.",
    example: "Courtesy discount",
    button: "Give the credit",
  },
  {
    type: "refund",
    title: "Record a refund",
    effect: "Money that you have handed back raises it. Duebook sends no money.",
    example: "Cash refund",
    button: "Record the refund",
  },
  {
    type: "write_off",
    title: "Write off",
    effect: "What you write off is no longer owed.",
    example: "Balance forgiven",
    button: "Write it off",
  },
];

const CHARGE_TYPE_OPTIONS = (["charge", "fee", "interest"] as const).map((value) => ({
  value,
  label: LEDGER_ENTRY_TYPES[value].label,
}));

export default defineStaffPage(
  { access: "staff" },
  withAccount(async (account, { actor, context, business, query, form }) => {
    const { currency, timeZone } = business;
    const kind = ENTRY_FORMS.find(({ type }) => type === (query.kind ?? "payment"));
    if (!kind) return notFoundScreen;
    const { type } = kind;
    if (!canPostEntry(actor, type)) return renderHttpErrorScreen(ACCESS_ERRORS.forbidden);
    const today = getLocalDate(context.now, timeZone);
    const hasMethod = type === "payment" || type === "refund";
    const { plan, insurancePendingMinor } = account.allocation;
    const insuranceClause =
      insurancePendingMinor > 0
        ? `, with ${formatMoney(insurancePendingMinor, currency)} expected from insurance and ${formatMoney(account.allocation.payableMinor, currency)} for the ${business.customerNoun} to pay`
        : "";
    // A credit or a write-off cannot name the plan, so during one it takes the default allocation.
    const hasTarget = type === "payment" || (LEDGER_ENTRY_TYPES[type].sign < 0 && !plan);
    return {
      title: kind.title,
      lead: `The balance is ${formatMoney(account.balanceMinor, currency)}${insuranceClause}. ${kind.effect}`,
      content: (
        <PostForm
          action={getAccountActionPath(account.id, "entries")}
          hidden={{ nonce: nanoid(), type: type === "charge" ? undefined : type }}
          className="card space-y-4"
        >
          {type === "charge" && (
            <RadioGroup
              name="type"
              legend="Kind"
              options={CHARGE_TYPE_OPTIONS}
              checked={form?.values.type ?? type}
            />
          )}
          <MoneyField
            name="amount"
            label="Amount"
            currency={currency}
            amountMinor={type === "write_off" ? Math.max(account.balanceMinor, 0) : undefined}
            required
            form={form}
          />
          {hasMethod && <MethodField form={form} />}
          <Field
            name="description"
            label={type === "payment" ? "Description (optional)" : "Description"}
            hint={`The ${business.customerNoun} sees this. For example: ${kind.example}.`}
            maxLength={MAX_TEXT_CHARS}
            required={type !== "payment"}
            form={form}
          />
          <Field
            name="date"
            type="date"
            label={type === "charge" ? "Service date" : "Date"}
            className="max-w-44"
            defaultValue={today}
            max={today}
            required
            form={form}
          />
          {type === "charge" && (
            <ChargeFields
              people={await listAccountPeople(context, account)}
              defaultDueDate={getDefaultDueDate(business, context.now)}
              {...{ currency, form }}
            />
          )}
          {hasTarget && (
            <TargetFields
              charges={(await listChargeRows(context, account)).rows}
              {...{ plan, currency, form }}
            />
          )}
          <button className={type === "write_off" ? "button-danger" : "button"}>
            {kind.button}
          </button>
        </PostForm>
      ),
    };
  }),
);
