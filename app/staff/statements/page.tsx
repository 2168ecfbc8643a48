import type { ReactNode } from "react";
import { z } from "zod";
import { Statement, type StatementProps } from "@/app/_components/billing/statement";
import { EmptyState } from "@/app/_components/empty-state";
import { Notice } from "@/app/_components/notice";
import { PrintButton } from "@/app/_components/print-button";
import { withFilters } from "@/app/_components/staff/list-controls";
import { parseListQuery } from "@/app/_components/staff/list-query";
import { RecordTable } from "@/app/_components/staff/record-table";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import {
  findAccounts,
  formatHolderName,
  getAccountPath,
  HOLD_KIND_LABELS,
} from "@/lib/features/billing";
import {
  loadStatementBatch,
  STATEMENT_BATCH_SIZE,
  type OmittedAccount,
  type StatementBatch,
} from "@/lib/features/reports";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { formatCount } from "@/lib/shared/text/format-count";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { loadStatement } from "../accounts/_load-statement";
import { StaleAccountsNotice } from "../accounts/_stale-accounts-notice";

const PATH = "/staff/statements";

const BatchQuery = z.object({
  /** The last account number of the previous batch. */
  after: z.string().max(200).optional(),
  batch: z.coerce.number().int().min(1).default(1),
});

const REASON_LABELS = { ...HOLD_KIND_LABELS, unknown_payment: "A payment’s outcome is unknown" };

function OmittedAccounts({ omitted }: { omitted: OmittedAccount[] }): ReactNode {
  return (
    <section className="space-y-2">
      <h2>Left out: {formatCount(omitted.length, "account")} that must not be contacted</h2>
      <RecordTable
        label="Accounts left out"
        rows={omitted}
        getRowKey={({ account }) => account.id}
        getRowHref={({ account }) => getAccountPath(account.id)}
        columns={[
          { label: "Name", render: ({ account }) => <bdi>{formatHolderName(account)}</bdi> },
          { label: "Number", render: ({ account }) => account.number },
          {
            label: "Why",
            render: ({ reasons }) => reasons.map((reason) => REASON_LABELS[reason]).join(", "),
          },
        ]}
      />
    </section>
  );
}

function formatBatchSummary(batch: StatementBatch, batchNumber: number): string {
  const { printable, omitted, remainingCount, isRemainingCountCapped } = batch;
  const lastNumber = batchNumber + Math.ceil(remainingCount / STATEMENT_BATCH_SIZE);
  const omittedText =
    omitted.length > 0 ? `, and ${formatCount(omitted.length, "account")} left out` : "";
  return `Batch ${batchNumber} of ${isRemainingCountCapped ? "more than " : ""}${lastNumber}: ${formatCount(printable.length, "statement")}${omittedText}.`;
}

function MissingAddressNotice({ statements }: { statements: StatementProps[] }): ReactNode {
  const names = statements
    .filter(({ addressLines }) => !addressLines?.length)
    .map(({ account }) => wrapBidiIsolate(formatHolderName(account)));
  return (
    names.length > 0 && (
      <Notice tone="caution">No street address is on file for {names.join(", ")}.</Notice>
    )
  );
}

export default defineStaffPage({ access: "staff" }, async (page) => {
  const { context, business } = page;
  const { filter, notice } = parseListQuery(BatchQuery, page.query);
  const today = getLocalDate(context.now, business.timeZone);
  const batch = await loadStatementBatch(context, today, filter.after);
  const { printable, omitted, nextAfterNumber } = batch;
  const statements: StatementProps[] = [];
  // Sequential, so that one page load does not take every pooled connection.
  for (const account of await findAccounts(context, printable)) {
    statements.push(await loadStatement(page, account));
  }
  const nextQuery = nextAfterNumber && { after: nextAfterNumber, batch: String(filter.batch + 1) };
  return {
    title: "Statements",
    lead: `For people with no email who owe something, ${STATEMENT_BATCH_SIZE} accounts to a batch, by account number.`,
    back: { href: "/staff/accounts", label: "Accounts" },
    width: "chat",
    isHeadingUnprinted: true,
    notice,
    content: (
      <div className="space-y-4 print:space-y-0">
        <div className="space-y-4 print:hidden">
          <StaleAccountsNotice count={batch.staleCount} effect="this batch may miss them" />
          {printable.length + omitted.length === 0 ? (
            <EmptyState title="No statements to print">
              An account appears here when it has no email address and something to pay.
            </EmptyState>
          ) : (
            <p className="font-semibold">{formatBatchSummary(batch, filter.batch)}</p>
          )}
          <div className="actions">
            {statements.length > 0 && <PrintButton />}
            {nextQuery && (
              <a href={withFilters(PATH, nextQuery, {})} className="button-plain">
                Next batch
              </a>
            )}
            {filter.after && (
              <a href={PATH} className="link">
                Back to the first batch
              </a>
            )}
          </div>
          {omitted.length > 0 && <OmittedAccounts omitted={omitted} />}
          <MissingAddressNotice statements={statements} />
        </div>
        {statements.map((statement) => (
          <div key={statement.account.id} className="not-last:break-after-page">
            <Statement {...statement} isSinglePage />
          </div>
        ))}
      </div>
    ),
  };
});
