import { describePerson } from "@/app/staff/_front-desk/find-people";
import { getPersonPath, getStaffAppointmentPath } from "@/app/staff/_front-desk/paths";
import { formatAccountName, getAccountPath, searchAccounts } from "@/lib/features/billing";
import { getStaffCasePath } from "@/lib/features/cases";
import { searchPeople } from "@/lib/features/people";
import { findReferencedRecords, type ReferencedRecord } from "@/lib/features/search";
import type { UserActor } from "@/lib/platform/context/actor";
import type { AppContext } from "@/lib/platform/context/app-context";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { formatMoney } from "@/lib/shared/money/money";
import { formatListDateTime } from "@/lib/shared/time/format-time";
import { formatPeopleLabel } from "./customer-noun";
import { MAX_QUERY_LENGTH, type SearchGroups } from "./search-results";

const RECORD_KINDS = {
  appointment: {
    label: "Appointment",
    getPath: ({ reference }) => getStaffAppointmentPath(reference),
  },
  case: { label: "Case", getPath: ({ id }) => getStaffCasePath(id) },
  request: { label: "Request", getPath: ({ id }) => `/staff/requests/${id}` },
  plan: { label: "Payment plan", getPath: ({ id }) => getAccountPath(id) },
  payment: { label: "Payment", getPath: ({ id }) => getAccountPath(id) },
} satisfies Record<
  ReferencedRecord["kind"],
  { label: string; getPath: (record: ReferencedRecord) => string }
>;

/** Searches references, people and accounts. Returns the non-empty groups, each cut to `limit`. */
export async function searchWorkspace(
  context: AppContext<UserActor>,
  query: string,
  limit: number,
): Promise<SearchGroups> {
  const term = query.slice(0, MAX_QUERY_LENGTH).trim();
  if (term === "") return [];
  const { country, currency, customerNoun, timeZone } = await getSettings(context);
  const [records, { people, isTruncated }, accounts] = await Promise.all([
    findReferencedRecords(context, term),
    searchPeople(context, term),
    searchAccounts(context, { q: term, page: 1 }),
  ]);
  const groups: SearchGroups = [
    {
      title: "References",
      isTruncated: false,
      results: records.map((record) => ({
        href: RECORD_KINDS[record.kind].getPath(record),
        title: `${RECORD_KINDS[record.kind].label} ${record.reference}`,
        details: [record.name, formatListDateTime(record.at.getTime(), context.now, timeZone)]
          .filter(Boolean)
          .join(" · "),
      })),
    },
    {
      title: formatPeopleLabel(customerNoun),
      isTruncated,
      results: people.map((person) => ({
        href: getPersonPath(person.id),
        title: person.name,
        details: describePerson(person, country),
      })),
    },
    {
      title: "Accounts",
      isTruncated: accounts.nextPage !== null,
      results: accounts.rows.map((account) => ({
        href: getAccountPath(account.id),
        title: formatAccountName(account),
        details: `${formatMoney(Math.abs(account.balanceMinor), currency)} ${account.balanceMinor < 0 ? "credit" : "balance"}`,
      })),
    },
  ];
  return groups
    .filter(({ results }) => results.length > 0)
    .map((group) => ({
      title: group.title,
      results: group.results.slice(0, limit),
      isTruncated: group.isTruncated || group.results.length > limit,
    }));
}
