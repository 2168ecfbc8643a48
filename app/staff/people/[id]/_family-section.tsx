import type { ReactNode } from "react";
import { Section } from "@/app/_components/section";
import { SummaryList } from "@/app/_components/summary-list";
import { withQuery } from "@/app/_server/local-path";
import { formatHolderName, getAccountPath } from "@/lib/features/billing";
import type { Person, PersonFamily } from "@/lib/features/people";
import { formatMoney } from "@/lib/shared/money/money";
import { getPersonPath } from "../../_front-desk/paths";
import { PersonLinks } from "../../_front-desk/person-links";

interface Props {
  person: Person;
  family: PersonFamily;
  currency: string;
}

function BalanceLink({
  account,
  currency,
}: {
  account: NonNullable<PersonFamily["account"]>;
  currency: string;
}): ReactNode {
  const { id, number, balanceMinor } = account;
  return (
    <>
      {formatMoney(Math.abs(balanceMinor), currency)}
      {balanceMinor < 0 && " in credit"} on{" "}
      <a href={getAccountPath(id)} className="link">
        account {number}
      </a>
    </>
  );
}

export function FamilySection({ person, family, currency }: Props): ReactNode {
  const { account, otherHeldAccount, members, suggestedAccounts } = family;
  const guarantorPath = `${getPersonPath(person.id)}/guarantor`;
  const guarantorName =
    account && (account.holderId === person.id ? "Self" : formatHolderName(account));
  const suggestions = suggestedAccounts.map((suggestion) => (
    <span key={suggestion.id} className="block">
      <a href={withQuery(guarantorPath, { account: suggestion.id })} className="link">
        <bdi>{formatHolderName(suggestion)}</bdi>, account {suggestion.number}
      </a>
    </span>
  ));
  return (
    <Section title="Family and billing">
      <SummaryList
        facts={[
          {
            label: "Guarantor",
            value: guarantorName ?? "None yet. The first charge opens an account.",
          },
          {
            label: "Balance",
            value: account && <BalanceLink account={account} currency={currency} />,
          },
          {
            label: "Their own account",
            value: otherHeldAccount && (
              <BalanceLink account={otherHeldAccount} currency={currency} />
            ),
          },
          { label: "Family", value: members.length > 0 ? <PersonLinks people={members} /> : null },
          { label: "Same email or phone", value: suggestions.length > 0 ? suggestions : null },
        ]}
      />
      <a href={guarantorPath} className="button-plain">
        {account ? "Change guarantor" : "Choose a guarantor"}
      </a>
    </Section>
  );
}
