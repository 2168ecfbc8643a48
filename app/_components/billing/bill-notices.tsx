import type { ReactNode } from "react";
import { Notice } from "@/app/_components/notice";
import { LEDGER_ENTRY_TYPES, type BillNotice } from "@/lib/features/billing";
import { parseAutopayNotice, type BillingOverview } from "@/lib/features/payments";
import { findCustomerRequestOutcome } from "@/lib/features/requests";
import { formatMoney } from "@/lib/shared/money/money";
import { formatShortDate } from "@/lib/shared/time/format-time";

/** Rendered on both the bill and the printed statement. */
export function BillNoticeText({
  notice,
  currency,
}: {
  notice: BillNotice;
  currency: string;
}): ReactNode {
  const date = formatShortDate(notice.date);
  switch (notice.kind) {
    case "dispute_closed":
      return (
        <p>
          <strong>
            We answered your dispute {notice.reference} on {date}.
          </strong>{" "}
          {findCustomerRequestOutcome("dispute", notice.outcome)?.customerMessage}{" "}
          {notice.creditMinor !== undefined &&
            `The credit is ${formatMoney(notice.creditMinor, currency)}. `}
          {notice.message && <bdi className="whitespace-pre-line">{notice.message}</bdi>}
        </p>
      );
    case "plan_broken":
      return (
        <p>
          <strong>
            Your plan {notice.reference} ended on {date}.
          </strong>{" "}
          {notice.missedDueDate &&
            `The payment due ${formatShortDate(notice.missedDueDate)} was not made in time. `}
          What was left on it is back on your bill.
        </p>
      );
    case "entry_voided": {
      const { type, amountMinor, description, effectiveDate } = notice.entry;
      const label = type === "insurance" ? "insurance payment" : LEDGER_ENTRY_TYPES[type].label;
      const subject =
        type === "insurance" && amountMinor === 0
          ? "insurance denial"
          : `${formatMoney(Math.abs(amountMinor), currency)} ${label.toLowerCase()}`;
      return (
        <p>
          <strong>We corrected your bill on {date}.</strong> The {subject} of{" "}
          {formatShortDate(effectiveDate)} (<bdi>{description}</bdi>){" "}
          {notice.correctedMinor === undefined
            ? "was voided, and no longer counts."
            : `was corrected to ${formatMoney(notice.correctedMinor, currency)}.`}
        </p>
      );
    }
  }
}

function AutopayDeclineNotice({ autopay, holdPolicy, bill }: BillingOverview): ReactNode {
  if (!autopay || autopay.declines === 0 || autopay.state === "stopped") return null;
  if (holdPolicy.hidesPaymentPrompts || bill.state.payableMinor === 0) return null;
  const retryDate = holdPolicy.autopay === "continue" && parseAutopayNotice(autopay)?.chargeOn;
  return (
    <Notice tone="caution">
      <p>
        <strong>Your last automatic payment was declined.</strong> Nothing was taken from{" "}
        {autopay.card}.{" "}
        {autopay.state === "needs_card"
          ? "We will not try that card again."
          : retryDate && `We will try again on ${formatShortDate(retryDate)}.`}
      </p>
    </Notice>
  );
}

function OpenRequestsNotice({ account, bill }: BillingOverview): ReactNode {
  const hasHold = (kind: string): boolean => account.holds.some((hold) => hold.kind === kind);
  if (bill.status.kind === "on_hold" || !(hasHold("dispute") || hasHold("hardship"))) return null;
  const { disputedMinor, payableMinor } = bill.state;
  return (
    <Notice>
      {hasHold("dispute") && (
        <p>
          We are looking into your dispute.{" "}
          {disputedMinor > 0 &&
            payableMinor > 0 &&
            `The amount above leaves out the ${formatMoney(disputedMinor, bill.currency)} in dispute.`}
        </p>
      )}
      {hasHold("hardship") && (
        <p>We have your request for help, and will be in touch. Reminders are paused.</p>
      )}
    </Notice>
  );
}

export function BillNotices({ overview }: { overview: BillingOverview }): ReactNode {
  const { notices, currency } = overview.bill;
  return (
    <>
      <AutopayDeclineNotice {...overview} />
      <OpenRequestsNotice {...overview} />
      {notices.length > 0 && (
        <Notice>
          {notices.map((notice) => (
            <BillNoticeText key={notice.reference} notice={notice} currency={currency} />
          ))}
        </Notice>
      )}
    </>
  );
}
