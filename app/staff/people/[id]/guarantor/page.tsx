import type { ReactNode } from "react";
import { notFoundScreen } from "@/app/_components/http-error-screens";
import type { Screen } from "@/app/_components/screen";
import { Section } from "@/app/_components/section";
import { SummaryList, type SummaryItem } from "@/app/_components/summary-list";
import type { PageContext } from "@/app/_server/define-page";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { withQuery } from "@/app/_server/local-path";
import { findAccount, formatHolderName, searchAccounts } from "@/lib/features/billing";
import { findPerson, loadPersonFamily, type Person } from "@/lib/features/people";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { formatPhone } from "@/lib/shared/text/contact-details";
import { isSameName } from "@/lib/shared/text/match-name";
import { describePerson, findPeople } from "../../../_front-desk/find-people";
import { FrontDeskForm } from "../../../_front-desk/front-desk-form";
import { getPersonPath } from "../../../_front-desk/paths";

type StaffPage = PageContext<"staff">;

interface GuarantorPreview {
  facts: SummaryItem[];
  hidden: { guarantorId: string } | { accountId: string };
  /** Set if the account has no holder. True preselects the person as its holder. */
  isLikelyHolder?: boolean;
}

const getGuarantorPath = (personId: string): string => `${getPersonPath(personId)}/guarantor`;

function ResultList({
  title,
  rows,
}: {
  title: string;
  rows: { href: string; name: string; details: string }[];
}): ReactNode {
  if (rows.length === 0) return null;
  return (
    <section className="space-y-3">
      <h2>{title}</h2>
      <ul className="rows">
        {rows.map(({ href, name, details }) => (
          <li key={href}>
            <a href={href} className="row gap-y-0">
              <bdi className="font-semibold">{name}</bdi>
              <span className="text-sm text-muted">{details}</span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

async function renderSearchScreen({ context, query }: StaffPage, person: Person): Promise<Screen> {
  const path = getGuarantorPath(person.id);
  const { q, people } = await findPeople(context, query.q);
  const accounts = q ? (await searchAccounts(context, { q: q.slice(0, 200), page: 1 })).rows : [];
  return {
    title: `Who pays for ${wrapBidiIsolate(person.name)}?`,
    back: { href: getPersonPath(person.id), label: person.name },
    content: (
      <>
        <form role="search" action={path} className="flex gap-2">
          <input
            type="search"
            name="q"
            aria-label="Find a person or an account"
            placeholder="Name, phone, email or account number"
            defaultValue={q}
            maxLength={200}
            autoComplete="off"
            autoFocus
            className="input"
          />
          <button className="button-plain whitespace-nowrap">Search</button>
        </form>
        {q && people.length + accounts.length === 0 && <p role="status">Nobody matches that.</p>}
        <ResultList
          title="People"
          rows={people.map(({ id, name, details }) => ({
            href: withQuery(path, { person: id }),
            name,
            details,
          }))}
        />
        <ResultList
          title="Accounts"
          rows={accounts.map((account) => ({
            href: withQuery(path, { account: account.id }),
            name: formatHolderName(account),
            details: `Account ${account.number}`,
          }))}
        />
        <a href={withQuery(path, { person: person.id })} className="button-plain">
          They pay for themselves
        </a>
      </>
    ),
  };
}

/** Null if `query` names neither a person nor an account. */
async function loadGuarantorPreview(
  { context, query, business }: StaffPage,
  person: Person,
): Promise<GuarantorPreview | null> {
  const guarantor = await findPerson(context, query.person ?? "");
  if (guarantor) {
    const { account, otherHeldAccount } = await loadPersonFamily(context, guarantor);
    const heldAccount = account?.holderId === guarantor.id ? account : otherHeldAccount;
    return {
      hidden: { guarantorId: guarantor.id },
      facts: [
        {
          label: "Guarantor",
          value: `${wrapBidiIsolate(guarantor.name)}\n${describePerson(guarantor, business.country)}`,
        },
        { label: "Account", value: heldAccount?.number ?? "A new account in that name" },
      ],
    };
  }
  const account = await findAccount(context, query.account ?? "");
  if (!account) return null;
  const { id, number, email, phone, holderId } = account;
  return {
    hidden: { accountId: id },
    isLikelyHolder: holderId ? undefined : isSameName(formatHolderName(account), person.name),
    facts: [
      { label: "Guarantor", value: formatHolderName(account) },
      { label: "Account", value: number },
      { label: "Email", value: email },
      { label: "Phone", value: phone && formatPhone(phone, business.country) },
    ],
  };
}

export default defineStaffPage({ access: "staff" }, async (page) => {
  const person = await findPerson(page.context, page.params.id ?? "");
  if (!person) return notFoundScreen;
  const preview = await loadGuarantorPreview(page, person);
  if (!preview) return renderSearchScreen(page, person);
  const { id, name, version } = person;
  return {
    title: "Use this guarantor?",
    back: { href: getGuarantorPath(id), label: "Choose someone else" },
    content: (
      <Section title={`Charges for ${wrapBidiIsolate(name)}`}>
        <SummaryList facts={preview.facts} />
        <FrontDeskForm
          action={`people/${id}/guarantor`}
          hidden={{ ...preview.hidden, version }}
          className="space-y-4"
        >
          {preview.isLikelyHolder !== undefined && (
            <label className="choice">
              <input
                type="checkbox"
                name="isHolder"
                defaultChecked={preview.isLikelyHolder}
                className="size-5 shrink-0 accent-accent"
              />
              <span>
                This account is in <bdi>{name}</bdi>&apos;s own name
                <span className="block text-sm text-muted">
                  The two will share one name, email, phone and ZIP code. Where they differ, the
                  person&apos;s are kept.
                </span>
              </span>
            </label>
          )}
          <p>
            New charges go to this account, and its holder sees them on the bill. Charges already
            posted stay where they are.
          </p>
          <button className="button">Save guarantor</button>
        </FrontDeskForm>
      </Section>
    ),
  };
});
