import { notFoundScreen } from "@/app/_components/http-error-screens";
import { Notice } from "@/app/_components/notice";
import { getApprovalPath } from "@/app/staff/_front-desk/paths";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { PinnedForm } from "@/app/staff/_workspace/pinned-form";
import { formatChannel } from "@/app/staff/accounts/_format-channel";
import { renderInboxScreen } from "@/app/staff/inbox/_inbox-screen";
import { FactList, PhoneLink, RecordColumns, RecordSection } from "@/app/staff/inbox/_record-parts";
import { getAccountPath, getCloseRequestOptions, getReplyStatus } from "@/lib/features/billing";
import {
  CUSTOMER_REQUEST_KIND_LABELS,
  describeRequestDetails,
  findCustomerRequest,
  findCustomerRequestOutcome,
  findRequestExecutionId,
  isConversationKind,
  listChatMessages,
} from "@/lib/features/requests";
import type { JobStatus } from "@/lib/platform/jobs/job";
import { formatMoney } from "@/lib/shared/money/money";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { formatDateTime, formatListDateTime } from "@/lib/shared/time/format-time";
import { CloseRequestForm } from "./_close-form";
import { ConversationSection } from "./_conversation-section";

const EMAIL_STATE_LABELS = {
  queued: "On its way",
  retrying: "Not sent yet. It will be tried again.",
  done: "Sent",
  failed: "Could not be sent. Tell them yourself.",
} satisfies Record<JobStatus, string>;

export default defineStaffPage({ access: "staff" }, async (call) => {
  const { context, business, params, form } = call;
  const request = await findCustomerRequest(context, params.id ?? "");
  if (!request) return notFoundScreen;
  const { account, hold, closedAt } = request;
  const { currency, country, timeZone } = business;
  const replyStatus = await getReplyStatus(context, request);
  const executionId = await findRequestExecutionId(context, request);
  const disputed = hold?.amountMinor
    ? formatMoney(hold.amountMinor, currency)
    : "Their whole share";
  const facts = [
    {
      label: "Account",
      value: account && (
        <a href={getAccountPath(account.id)} className="link inline-block min-h-6">
          {account.number}
        </a>
      ),
    },
    { label: "Balance", value: account && formatMoney(account.balanceMinor, currency) },
    { label: "In dispute", value: request.kind === "dispute" ? disputed : null },
    {
      label: "Phone",
      value: request.phone && <PhoneLink phone={request.phone} country={country} />,
    },
    { label: "Email", value: request.email },
    { label: "Asked", value: formatDateTime(request.createdAt.getTime(), timeZone) },
    { label: "Channel", value: formatChannel(request.channel) },
    {
      label: "Approval",
      value: executionId && (
        <a href={getApprovalPath(executionId)} className="link inline-block min-h-6">
          View approval
        </a>
      ),
    },
  ];
  const closeOptions = await getCloseRequestOptions(context, request);
  const messages =
    isConversationKind(request.kind) && (await listChatMessages(context, request.id));
  return renderInboxScreen(call, {
    id: request.id,
    title: `${CUSTOMER_REQUEST_KIND_LABELS[request.kind]} from ${wrapBidiIsolate(request.name)}`,
    render: ({ afterClose, current }) => (
      <RecordColumns
        decision={
          <PinnedForm>
            {closedAt ? (
              <RecordSection title="How it was closed">
                <FactList
                  facts={[
                    {
                      label: "Outcome",
                      value: findCustomerRequestOutcome(request.kind, request.outcome)?.label,
                    },
                    { label: "Note", value: request.note },
                    { label: "Closed by", value: request.closedBy },
                    { label: "When", value: formatDateTime(closedAt.getTime(), timeZone) },
                    { label: "Their email", value: replyStatus && EMAIL_STATE_LABELS[replyStatus] },
                  ]}
                />
              </RecordSection>
            ) : (
              <CloseRequestForm
                request={request}
                closeOptions={closeOptions}
                currency={currency}
                form={form}
                next={afterClose}
              />
            )}
          </PinnedForm>
        }
      >
        {messages && (
          <ConversationSection
            request={request}
            messages={messages}
            formatTime={(instant) => formatListDateTime(instant, context.now, timeZone)}
            form={form}
            next={current}
          />
        )}
        <RecordSection title="What they asked">
          <p className="rounded-lg bg-paper px-3 py-2 whitespace-pre-line">
            {describeRequestDetails(request) || "They gave no details."}
          </p>
          <FactList facts={facts} />
          {!account && !closedAt && (
            <Notice>
              <p>
                They did not verify for an account. Check who they are before you discuss any bill.
              </p>
            </Notice>
          )}
        </RecordSection>
      </RecordColumns>
    ),
  });
});
