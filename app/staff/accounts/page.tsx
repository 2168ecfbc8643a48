import type { ReactNode } from "react";
import { EmptyState } from "@/app/_components/empty-state";
import { Notice } from "@/app/_components/notice";
import { CsvLink } from "@/app/_components/staff/csv-link";
import { SearchBox, Tabs, withFilters } from "@/app/_components/staff/list-controls";
import { CappedPagination, parseListQuery } from "@/app/_components/staff/list-query";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import {
  ACCOUNT_FLAGS,
  AccountFilter,
  AccountSort,
  AGING_BUCKETS,
  listAccountWorklist,
} from "@/lib/features/billing";
import { CappedPageNumber } from "@/lib/platform/db/pagination";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { ACCOUNT_FLAG_LABELS, ACCOUNTS_PATH, AGING_LABELS } from "./_account-labels";
import { AccountTable } from "./_account-table";
import { StaleAccountsNotice } from "./_stale-accounts-notice";

const AccountListQuery = AccountFilter.extend(AccountSort.shape);

/** Each link toggles one filter and keeps the others. */
function FilterLinks({ query }: { query: AccountFilter & AccountSort }): ReactNode {
  const flagTabs = ACCOUNT_FLAGS.map((flag) => ({
    label: ACCOUNT_FLAG_LABELS[flag],
    isCurrent: query[flag] !== undefined,
    href: withFilters(ACCOUNTS_PATH, query, { [flag]: query[flag] ? undefined : "1" }),
  }));
  const agingTabs = AGING_BUCKETS.map((bucket) => ({
    label: AGING_LABELS[bucket],
    isCurrent: query.aging === bucket,
    href: withFilters(ACCOUNTS_PATH, query, { aging: query.aging === bucket ? undefined : bucket }),
  }));
  return (
    <div className="space-y-1 print:hidden">
      <Tabs label="Filters" tabs={flagTabs} />
      {(query.overdue ?? query.aging) && <Tabs label="Aging" tabs={agingTabs} />}
    </div>
  );
}

export default defineStaffPage({ access: "staff" }, async ({ context, business, query }) => {
  const { filter: listQuery, notice } = parseListQuery(AccountListQuery, query);
  const { sort, order, ...filter } = listQuery;
  const today = getLocalDate(context.now, business.timeZone);
  const page = CappedPageNumber.parse(query.page);
  const accounts = await listAccountWorklist(context, { filter, sort, order, page, today });
  const isFiltered = Object.values(filter).some(Boolean);
  const emptyState = isFiltered ? (
    <EmptyState title="No account matches that">
      {filter.q && <p>Try a last name alone, or the last four digits of a number.</p>}
      <a href={ACCOUNTS_PATH} className="link">
        Show all accounts
      </a>
    </EmptyState>
  ) : (
    <EmptyState title="No accounts here">
      Open an account for anyone who has a bill to pay.
    </EmptyState>
  );
  return {
    title: "Accounts",
    width: "full",
    notice,
    actions: (
      <>
        <a href="/staff/statements" className="button-plain">
          Print statements
        </a>
        <a href={`${ACCOUNTS_PATH}/new`} className="button">
          Open an account
        </a>
      </>
    ),
    content: (
      <div className="space-y-3">
        <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1">
          <div className="w-full max-w-md">
            <SearchBox label="Name, number, email or phone" query={listQuery} />
          </div>
          <CsvLink list="accounts" filter={filter} />
        </div>
        <FilterLinks query={listQuery} />
        <StaleAccountsNotice
          count={accounts.staleCount}
          effect="filters and sorting may miss them"
        />
        {accounts.matchLimit !== undefined && (
          <Notice>
            <p>These are only {accounts.matchLimit} of the matches. Add a word to narrow them.</p>
          </Notice>
        )}
        {accounts.rows.length === 0 ? (
          emptyState
        ) : (
          <AccountTable rows={accounts.rows} query={listQuery} business={business} today={today} />
        )}
        <CappedPagination path={ACCOUNTS_PATH} query={listQuery} page={accounts} />
      </div>
    ),
  };
});
