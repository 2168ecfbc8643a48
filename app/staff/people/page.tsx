import { EmptyState } from "@/app/_components/empty-state";
import { CsvLink } from "@/app/_components/staff/csv-link";
import { RecordTable, type TableColumn } from "@/app/_components/staff/record-table";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { listPeopleByName, searchPeople, type Person } from "@/lib/features/people";
import { formatPhone } from "@/lib/shared/text/contact-details";
import { formatCount } from "@/lib/shared/text/format-count";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";
import { formatShortDate } from "@/lib/shared/time/format-time";
import { CursorPagination } from "../_activity/cursor-pagination";
import { getPersonPath, PEOPLE_PATH } from "../_front-desk/paths";
import { PeopleSearchForm } from "./_search-form";

function listColumns(country: string): TableColumn<Person>[] {
  return [
    { label: "Name", render: ({ name }) => <bdi className="wrap-anywhere">{name}</bdi> },
    {
      label: "Phone",
      render: ({ phone }) => (
        <span className="whitespace-nowrap">{phone && formatPhone(phone, country)}</span>
      ),
    },
    {
      label: "Date of birth",
      render: ({ dateOfBirth }) => (
        <span className="whitespace-nowrap">{dateOfBirth && formatShortDate(dateOfBirth)}</span>
      ),
    },
    {
      label: "Email",
      render: ({ email }) => <span className="wrap-anywhere">{email}</span>,
      isSecondary: true,
    },
    { label: "Chart number", render: ({ chartNumber }) => chartNumber, isSecondary: true },
  ];
}

export default defineStaffPage({ access: "staff" }, async ({ context, business, query }) => {
  const term = query.q?.slice(0, 200).trim() ?? "";
  const noun = business.customerNoun;
  const results =
    term === "" ? await listPeopleByName(context, query.after) : await searchPeople(context, term);
  const { people } = results;
  const status =
    "isTruncated" in results &&
    (results.isTruncated
      ? `Showing ${people.length} of many. Type more to narrow it down.`
      : formatCount(people.length, noun));
  return {
    title: `${formatKeyAsLabel(noun)}s`,
    width: "full",
    actions: (
      <>
        <CsvLink list="people" filter={{ q: term }} />
        <a href={`${PEOPLE_PATH}/new`} className="button">
          Add someone new
        </a>
      </>
    ),
    content: (
      <>
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2 *:first:grow">
          <PeopleSearchForm action={PEOPLE_PATH} initialQuery={term} />
          <p role="status" className="text-sm text-muted">
            {status}
          </p>
        </div>
        {people.length > 0 ? (
          <RecordTable
            label="By name"
            columns={listColumns(business.country)}
            rows={people}
            getRowKey={({ id }) => id}
            getRowHref={({ id }) => getPersonPath(id)}
          />
        ) : (
          <EmptyState title={term ? "Nobody matches that" : `No ${noun}s yet`}>
            {term
              ? "Try the start of a name, or the last digits of a phone number."
              : "Add someone, or import a list."}
          </EmptyState>
        )}
        {"nextAfterId" in results && (
          <CursorPagination
            label="Pages"
            path={PEOPLE_PATH}
            query={query}
            name="after"
            nextCursor={results.nextAfterId}
            firstLabel="First page"
            nextLabel="Next"
          />
        )}
      </>
    ),
  };
});
