import type { ReactNode } from "react";
import { formatPaymentReference, getPaymentLabel } from "@/app/_components/billing/payment-display";
import { notFoundScreen } from "@/app/_components/http-error-screens";
import { PrintButton } from "@/app/_components/print-button";
import { RecordLink } from "@/app/staff/_activity/record-link";
import { getRecordPath } from "@/app/staff/_activity/record-path";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import type { Payment } from "@/lib/features/payments";
import {
  describeApproval,
  describeChannel,
  loadApprovalEvidence,
  type Approval,
} from "@/lib/features/reports";
import type { BusinessSettings } from "@/lib/platform/settings/business-settings";
import { formatMoney } from "@/lib/shared/money/money";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";
import { formatDateTime, formatShortDate } from "@/lib/shared/time/format-time";
import { ApprovedTerms } from "./_approved-terms";
import { describeIdentification } from "./_describe-identification";
import { AmountColumns, EvidenceList, EvidenceSection, type EvidenceFact } from "./_evidence-list";

const OUTCOME_LABELS = {
  claimed: "In progress",
  pending: "Waiting for the customer or their bank",
  unknown: "Not known yet",
  happened: "Went through",
  did_not_happen: "Did not go through",
} satisfies Record<Approval["state"], string>;

const PAYMENT_STATE_LABELS = {
  started: "not known yet",
  open: "waiting for the customer",
  processing: "waiting for the bank",
  moved: "went through",
  failed: "no money moved",
} satisfies Record<Payment["state"], string>;

function listApprovalFacts(approval: Approval, business: BusinessSettings): EvidenceFact[] {
  const { createdAt, channel, loginName, actor, sessionId } = approval;
  const call = actor.startsWith("call:") && (
    <span className="print:hidden">
      {" · "}
      <RecordLink record={{ kind: "call", pageId: sessionId, name: "View call" }} />
    </span>
  );
  return [
    ["When", formatDateTime(createdAt.getTime(), business.timeZone)],
    [
      "Channel",
      <span key="channel">
        {describeChannel(channel)}
        {call}
      </span>,
    ],
    ["Approved by", channel !== "autopay" && loginName],
    ["Identification", describeIdentification(approval, business).join("\n")],
  ];
}

function toPaymentFact(payment: Payment, { currency, timeZone }: BusinessSettings): EvidenceFact {
  const { amountMinor, state, failure, createdAt, intentId, stripeId, kind, isLive } = payment;
  const processorId = kind === "refund" || kind === "dispute" ? stripeId : (intentId ?? stripeId);
  const summary = [
    formatMoney(amountMinor, currency),
    PAYMENT_STATE_LABELS[state],
    failure && formatKeyAsLabel(failure).toLowerCase(),
    isLive === false && "in Stripe's test mode",
  ];
  const references = [
    `Reference ${formatPaymentReference(payment)}`,
    processorId && `Stripe ${processorId}`,
  ];
  const lines = [
    summary.filter(Boolean).join(", "),
    `Started ${formatDateTime(createdAt.getTime(), timeZone)}`,
    references.filter(Boolean).join(" · "),
  ];
  return [getPaymentLabel(payment), lines.join("\n")];
}

function OutcomeList({ approval, timeZone }: { approval: Approval; timeZone: string }): ReactNode {
  const { state, settledAt, resultMessage, case: linkedCase } = approval;
  // A reopened case overrides the stored outcome.
  const isDisputed = linkedCase?.state === "open";
  const facts: EvidenceFact[] = [
    ["Result", OUTCOME_LABELS[state] + (isDisputed ? ". Staff are checking it." : "")],
    ["Settled", settledAt && formatDateTime(settledAt.getTime(), timeZone)],
    ["Message", resultMessage],
    [
      "Case",
      linkedCase && (
        <RecordLink record={{ kind: "case", pageId: linkedCase.id, name: linkedCase.reference }} />
      ),
    ],
  ];
  return <EvidenceList facts={facts} />;
}

export default defineStaffPage({ access: "staff" }, async ({ context, business, params }) => {
  const evidence = await loadApprovalEvidence(context, params.id ?? "");
  if (!evidence) return notFoundScreen;
  const { approval, payments, planEntries, authorization } = evidence;
  const { timeZone, currency } = business;
  const [firstRecord = null] = approval.records;
  const backPath = getRecordPath(firstRecord);
  const recordFacts = approval.records.map((record): EvidenceFact => [
    formatKeyAsLabel(record.kind),
    <RecordLink key={record.kind} record={record} />,
  ]);
  return {
    title: describeApproval(approval.toolId),
    lead: `Record of approval kept by ${business.name}`,
    back: firstRecord && backPath ? { href: backPath, label: firstRecord.name } : undefined,
    width: "chat",
    actions: <PrintButton />,
    content: (
      <div className="card divide-y divide-line text-sm print:border-0 print:p-0 print:text-[9pt] print:leading-tight print:shadow-none">
        <EvidenceSection title="Approval">
          <EvidenceList facts={[...recordFacts, ...listApprovalFacts(approval, business)]} />
        </EvidenceSection>
        <EvidenceSection title="Terms">
          <ApprovedTerms approval={approval} timeZone={timeZone} />
          {approval.actor.startsWith("call:") && (
            <p className="text-muted">
              The agent sent this approval on the caller&apos;s behalf. These terms are the ones
              that Duebook acted on, not a transcript.
            </p>
          )}
        </EvidenceSection>
        {approval.channel === "autopay" && (
          <EvidenceSection title="Autopay authorization">
            {authorization ? (
              <>
                <EvidenceList facts={listApprovalFacts(authorization, business)} />
                <ApprovedTerms approval={authorization} timeZone={timeZone} />
              </>
            ) : (
              <p>Not recorded</p>
            )}
          </EvidenceSection>
        )}
        <EvidenceSection title="Outcome">
          <OutcomeList approval={approval} timeZone={timeZone} />
        </EvidenceSection>
        {payments.length > 0 && (
          <EvidenceSection title="Payment">
            <EvidenceList facts={payments.map((payment) => toPaymentFact(payment, business))} />
          </EvidenceSection>
        )}
        {planEntries.length > 0 && (
          <EvidenceSection title="Paid on this plan">
            <AmountColumns
              lines={planEntries.map(({ effectiveDate, amountMinor }) => [
                formatShortDate(effectiveDate),
                formatMoney(-amountMinor, currency),
              ])}
            />
          </EvidenceSection>
        )}
        <p className="pt-3 text-xs text-muted">
          Approval ID {approval.id} · As of {formatDateTime(context.now, timeZone)}
        </p>
      </div>
    ),
  };
});
