import type { ReactNode } from "react";
import { Section } from "@/app/_components/section";
import { SummaryList } from "@/app/_components/summary-list";
import { withQuery } from "@/app/_server/local-path";
import { formatAddress } from "@/app/staff/_front-desk/find-people";
import { PEOPLE_PATH } from "@/app/staff/_front-desk/paths";
import { PersonLinks } from "@/app/staff/_front-desk/person-links";
import { formatHolderName, type AccountRecord } from "@/lib/features/billing";
import type { Person } from "@/lib/features/people";

export function PeopleSection({
  account,
  people,
}: {
  account: AccountRecord;
  people: Person[];
}): ReactNode {
  const holder = people.find(({ id }) => id === account.holderId);
  const members = people.filter((person) => person !== holder);
  return (
    <Section title="People">
      <SummaryList
        facts={[
          {
            label: "Account holder",
            value: holder ? <PersonLinks people={[holder]} /> : "Not linked to a person",
          },
          { label: "Address", value: holder && formatAddress(holder) },
          { label: "Family", value: members.length > 0 ? <PersonLinks people={members} /> : null },
        ]}
      />
      {!holder && (
        <p className="text-sm text-muted">
          To link it,{" "}
          <a href={withQuery(PEOPLE_PATH, { q: formatHolderName(account) })} className="link">
            find the person
          </a>{" "}
          and choose this account as their guarantor.
        </p>
      )}
    </Section>
  );
}
