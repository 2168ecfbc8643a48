import type { ReactNode } from "react";
import { RadioGroup } from "@/app/_components/field";
import { notFoundScreen } from "@/app/_components/http-error-screens";
import { PostForm } from "@/app/_components/post-form";
import { getPersonPath } from "@/app/staff/_front-desk/paths";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { PinnedForm } from "@/app/staff/_workspace/pinned-form";
import { renderInboxScreen } from "@/app/staff/inbox/_inbox-screen";
import {
  FactList,
  PhoneLink,
  RecordColumns,
  RecordSection,
  TechnicalDetails,
} from "@/app/staff/inbox/_record-parts";
import { getAccountPath } from "@/lib/features/billing";
import {
  describeMessageOutcome,
  getFailedMessageDetails,
  type FailedMessageDetails,
} from "@/lib/features/inbox";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { formatDateTime } from "@/lib/shared/time/format-time";

const RETRY_OPTION = {
  value: "retried",
  label: "Retry",
  hint: "It is sent again, unless it is out of date. Correct a wrong address first. If that fails, it comes back here.",
};

const DISMISS_OPTION = {
  value: "dismissed",
  label: "Dismiss",
  hint: "It is never sent. Tell them yourself if they need to know.",
};

function CloseMessageForm({
  details: { message, canRetry },
  next,
}: {
  details: FailedMessageDetails;
  next: string;
}): ReactNode {
  return (
    <RecordSection title="Decide">
      <PostForm
        action={`/api/staff/inbox/messages/${message.id}/close`}
        hidden={{ next }}
        className="space-y-3"
      >
        <RadioGroup
          name="outcome"
          legend="What should happen to this email?"
          options={canRetry ? [RETRY_OPTION, DISMISS_OPTION] : [DISMISS_OPTION]}
        />
        <button className="button w-full">Close this item</button>
      </PostForm>
    </RecordSection>
  );
}

export default defineStaffPage({ access: "staff" }, async (call) => {
  const { country, timeZone } = call.business;
  const details = await getFailedMessageDetails(call.context, call.params.id ?? "");
  if (!details) return notFoundScreen;
  const { message, recipient } = details;
  const { id, address, rejection, closedAt } = message;
  const name = recipient?.name ?? message.name;
  const phone = recipient?.phone ?? message.phone;
  const recordPath = recipient?.personId
    ? getPersonPath(recipient.personId)
    : recipient?.accountId && getAccountPath(recipient.accountId);
  const facts = [
    {
      label: "For",
      value: recordPath ? (
        <a href={recordPath} className="link inline-block min-h-6">
          {name}
        </a>
      ) : (
        name
      ),
    },
    { label: "Sent to", value: address },
    {
      label: "Phone",
      value: phone ? <PhoneLink phone={phone} country={country} /> : "None on file",
    },
    { label: "About", value: message.heading },
    { label: "Failed", value: formatDateTime(message.failedAt.getTime(), timeZone) },
  ];
  return renderInboxScreen(call, {
    id,
    title: `Failed email to ${wrapBidiIsolate(name ?? address ?? "an unknown recipient")}`,
    render: ({ afterClose }) => (
      <RecordColumns
        decision={
          <PinnedForm>
            {closedAt ? (
              <RecordSection title="How it was closed">
                <p>
                  {describeMessageOutcome(message)} on{" "}
                  {formatDateTime(closedAt.getTime(), timeZone)}.
                </p>
              </RecordSection>
            ) : (
              <CloseMessageForm details={details} next={afterClose} />
            )}
          </PinnedForm>
        }
      >
        <RecordSection title="What did not arrive">
          <p>
            {rejection === null
              ? "Duebook could not send it, and stopped trying. An owner can see why on the status page."
              : "The mail server rejected it. The address may be wrong, or the mailbox full or closed."}
          </p>
          <FactList facts={facts} />
          {rejection !== null && (
            <TechnicalDetails>
              <p>{rejection}</p>
            </TechnicalDetails>
          )}
        </RecordSection>
      </RecordColumns>
    ),
  });
});
