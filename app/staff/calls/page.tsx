import { EmptyState } from "@/app/_components/empty-state";
import { CsvLink } from "@/app/_components/staff/csv-link";
import { Pagination } from "@/app/_components/staff/list-controls";
import { RecordTable } from "@/app/_components/staff/record-table";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { getCallPath, listCalls } from "@/lib/channels/studio/call-queries";
import { PageNumber } from "@/lib/platform/db/pagination";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { formatListDateTime } from "@/lib/shared/time/format-time";
import { formatCallTitle } from "./_format-call-title";

export default defineStaffPage({ access: "staff" }, async ({ context, business, query }) => {
  const calls = await listCalls(context, PageNumber.catch(1).parse(query.page));
  return {
    title: "Calls",
    lead: "Phone calls and conversations with AI assistants, latest first.",
    width: "full",
    actions: <CsvLink list="calls" />,
    content: (
      <>
        {calls.rows.length === 0 ? (
          <EmptyState title="No calls">
            <p>
              Calls are listed here once the owner has connected a phone agent. To try one with no
              phone, run <code>npx duebook call</code>.
            </p>
          </EmptyState>
        ) : (
          <RecordTable
            label="Latest first"
            rows={calls.rows}
            getRowKey={({ id }) => id}
            getRowHref={({ id }) => getCallPath(id)}
            columns={[
              { label: "Call", render: (call) => formatCallTitle(call, business.country) },
              {
                label: "Verified account",
                render: ({ accounts }) =>
                  accounts.map(({ name }) => wrapBidiIsolate(name)).join(", ") || (
                    <span className="text-muted">None</span>
                  ),
              },
              {
                label: "When",
                render: ({ startedAt }) =>
                  formatListDateTime(startedAt.getTime(), context.now, business.timeZone),
              },
            ]}
          />
        )}
        <Pagination path="/staff/calls" query={query} page={calls} />
      </>
    ),
  };
});
