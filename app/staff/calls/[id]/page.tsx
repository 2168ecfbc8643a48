import { notFoundScreen } from "@/app/_components/http-error-screens";
import { Section } from "@/app/_components/section";
import { SessionTimeline } from "@/app/_components/staff/session-timeline";
import { SummaryList } from "@/app/_components/summary-list";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { findCallDetails } from "@/lib/channels/studio/call-queries";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";
import { formatDateTime } from "@/lib/shared/time/format-time";
import { formatCallTitle } from "../_format-call-title";

export default defineStaffPage({ access: "staff" }, async ({ context, business, params }) => {
  // Next passes the segment URL-encoded, and the colon is the only encoded character of an id.
  const call = await findCallDetails(context, (params.id ?? "").replace(/%3A/i, ":"));
  if (!call) return notFoundScreen;
  const { timeZone, country } = business;
  const { result, endedAt, status } = call;
  const accounts = call.accounts.map(({ id, name }) => (
    <a key={id} href={`/staff/accounts/${id}`} className="link block">
      {name}
    </a>
  ));
  const facts = [
    { label: "Verified as", value: accounts.length > 0 ? accounts : "No account" },
    { label: "Ended", value: endedAt && formatDateTime(endedAt.getTime(), timeZone) },
    { label: "Status", value: status && formatKeyAsLabel(status) },
    { label: "Answered by", value: result?.answered_by && formatKeyAsLabel(result.answered_by) },
    { label: "Test call", value: result?.is_test ? "Yes" : null },
    {
      label: "Studio call ID",
      value: <code className="text-sm break-all select-all">{call.id}</code>,
    },
  ];
  const transcript = result?.transcript ?? [];

  return {
    title: formatCallTitle(call, country),
    lead: formatDateTime(call.startedAt.getTime(), timeZone),
    back: { href: "/staff/calls", label: "Calls" },
    width: "wide",
    content: (
      <div className="grid items-start gap-6 lg:grid-cols-2">
        <Section title="Timeline">
          <SessionTimeline events={call.events} timeZone={timeZone} />
        </Section>
        <div className="min-w-0 space-y-6">
          <Section title="About">
            <SummaryList facts={facts} />
          </Section>
          <Section title="Transcript">
            <p className="text-sm text-muted">
              {transcript.length > 0
                ? "Numbers, dates and verification answers were removed before this was stored."
                : "There is none. Studio can send one once a call is over, and it is deleted after 90 days."}
            </p>
            {transcript.map(({ speaker, text }, index) => (
              <p key={index}>
                <span className="font-semibold">{formatKeyAsLabel(speaker)}:</span>{" "}
                <bdi>{text}</bdi>
              </p>
            ))}
          </Section>
        </div>
      </div>
    ),
  };
});
