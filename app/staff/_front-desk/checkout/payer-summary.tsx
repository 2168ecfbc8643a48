import type { ReactNode } from "react";
import { SummaryList } from "@/app/_components/summary-list";
import { getAccountPath, type Payer } from "@/lib/features/billing";
import type { Person } from "@/lib/features/people";
import type { BusinessSettings } from "@/lib/platform/settings/business-settings";
import { formatMoney } from "@/lib/shared/money/money";
import { describePerson } from "../find-people";
import { getPersonPath } from "../paths";

const DETAIL_CLASS = "block text-sm font-normal text-muted";

export function EarlierBalance({
  account: { state, hidesPaymentPrompts },
  currency,
}: {
  account: NonNullable<Payer["account"]>;
  currency: string;
}): ReactNode {
  if (hidesPaymentPrompts) return "On hold. Do not ask for payment of earlier charges.";
  const amounts = [
    [state.overdueMinor, "is overdue"],
    [state.plan?.remainingMinor ?? 0, "is on a payment plan"],
    [state.creditMinor, "of credit goes toward the next charge"],
    [state.disputedMinor, "in dispute is not counted"],
    [state.insurancePendingMinor, "expected from insurance is not counted"],
  ] as const;
  return (
    <>
      {state.payableMinor > 0 ? formatMoney(state.payableMinor, currency) : "Nothing to pay"}
      {amounts
        .filter(([amountMinor]) => amountMinor > 0)
        .map(([amountMinor, text]) => (
          <span key={text} className={DETAIL_CLASS}>
            {formatMoney(amountMinor, currency)} {text}
          </span>
        ))}
    </>
  );
}

interface Props {
  person: Person;
  payer: Payer;
  business: BusinessSettings;
}

/** Who was seen, whose account is billed, and what that account already owes. */
export function PayerSummary({ person, payer, business }: Props): ReactNode {
  const { holderName, account, isGuarantor } = payer;
  const personValue = (
    <>
      <a href={getPersonPath(person.id)} className="link">
        {person.name}
      </a>
      <span className={DETAIL_CLASS}>{describePerson(person, business.country)}</span>
    </>
  );
  const payerValue = (
    <>
      <bdi>{holderName}</bdi>
      <span className={DETAIL_CLASS}>
        {account ? (
          <a href={getAccountPath(account.id)} className="link">
            Account {account.number}
          </a>
        ) : (
          "The first charge opens this account."
        )}
      </span>
      {!isGuarantor && (
        <span className="block text-sm text-caution">
          This is not <bdi>{person.name}</bdi>&apos;s guarantor. Only this visit is billed here.
        </span>
      )}
    </>
  );
  return (
    <SummaryList
      facts={[
        { label: "For", value: personValue },
        { label: "Billed to", value: payerValue },
        {
          label: "Earlier balance",
          value: account && <EarlierBalance account={account} currency={business.currency} />,
        },
      ]}
    />
  );
}
