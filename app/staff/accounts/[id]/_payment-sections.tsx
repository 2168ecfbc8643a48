import type { ReactNode } from "react";
import { Badge, type BadgeTone } from "@/app/_components/badge";
import { AutopaySummary } from "@/app/_components/billing/autopay-summary";
import { MoneyTable } from "@/app/_components/billing/money-table";
import {
  formatPaymentReference,
  getPaymentLabel,
  isCardCharge,
} from "@/app/_components/billing/payment-display";
import { Section } from "@/app/_components/section";
import { getApprovalPath } from "@/app/staff/_front-desk/paths";
import { getAccountState, getAccountPath, type HoldPolicy } from "@/lib/features/billing";
import { AutopayConsent, type Autopay, type Payment } from "@/lib/features/payments";
import { formatMoney } from "@/lib/shared/money/money";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";
import { formatDateTime } from "@/lib/shared/time/format-time";
import { getAccountActionPath } from "./_account-page";
import { AccountActionForm } from "./_action-form";
import { formatLocalDate, type AccountSectionProps } from "./_section-props";

const PAYMENT_STATE_BADGES = {
  started: ["Not known yet", "caution"],
  open: ["Waiting for them", "plain"],
  processing: ["Waiting for the bank", "plain"],
  moved: ["Done", "accent"],
  failed: ["No money moved", "plain"],
} satisfies Record<Payment["state"], [string, BadgeTone]>;

export function PaymentsSection({
  overview: { account },
  payments,
  locale,
  canRefund,
}: AccountSectionProps & { payments: Payment[]; canRefund: boolean }): ReactNode {
  if (payments.length === 0) return null;
  const rows = payments.map((payment) => {
    const { id, state, failure, amountMinor, intentId, createdAt } = payment;
    const reference = formatPaymentReference(payment);
    const detailParts = [
      formatLocalDate(createdAt, locale),
      reference,
      failure && formatKeyAsLabel(failure),
    ];
    // A payment with no `request` originated at Stripe, so its evidence is the charge's approval.
    const approvalId =
      payment.request === null
        ? payments.find((each) => isCardCharge(each) && each.intentId === intentId)?.id
        : id;
    const isRefundable = isCardCharge(payment) && state === "moved" && intentId !== null;
    // A refund in `processing` waits for the customer's bank details.
    const [status, tone] =
      PAYMENT_STATE_BADGES[payment.kind === "refund" && state === "processing" ? "open" : state];
    return {
      label: (
        <>
          {getPaymentLabel(payment)} <Badge tone={tone}>{status}</Badge>
        </>
      ),
      detail: (
        <>
          {detailParts.filter(Boolean).join(" · ")}
          {approvalId && (
            <>
              {" · "}
              <a
                href={getApprovalPath(approvalId)}
                aria-label={`Approval for ${reference}`}
                className="underline underline-offset-4 hover:text-ink"
              >
                Approval
              </a>
            </>
          )}
          {canRefund && isRefundable && (
            <>
              {" · "}
              <a
                href={`${getAccountPath(account.id)}/refund?payment=${id}`}
                aria-label={`Refund ${reference}`}
                className="underline underline-offset-4 hover:text-ink"
              >
                Refund
              </a>
            </>
          )}
        </>
      ),
      amount: formatMoney(amountMinor, locale.currency),
    };
  });
  return (
    <Section title="Card payments">
      <MoneyTable caption="Payments through Stripe, latest first" rows={rows} />
    </Section>
  );
}

export function StaffAutopaySection({
  overview,
  autopay,
  holdPolicy,
  customerNoun,
  locale,
  form,
}: AccountSectionProps & { autopay: Autopay; holdPolicy: HoldPolicy }): ReactNode {
  const { account } = overview;
  const { currency, today, timeZone } = locale;
  const installments = getAccountState(account, today).plan?.installments ?? [];

  const { email, at, words } = AutopayConsent.parse(autopay.consent);
  return (
    <Section title="Automatic payments">
      <AutopaySummary {...{ autopay, holdPolicy, installments, currency, today }} />
      <details>
        <summary className="link py-1 text-sm">Consent</summary>
        <p className="py-2 text-sm">
          {email} agreed on {formatDateTime(at, timeZone)}: “{words}”
        </p>
      </details>
      {autopay.state !== "stopped" && (
        <AccountActionForm
          id="stop-autopay"
          action={getAccountActionPath(account.id, "stop-autopay")}
          summary="Stop autopay"
          effect={`The plan stands. The ${customerNoun} is emailed, and only they can turn it on again.`}
          label={`Why is it stopping? The ${customerNoun} sees this.`}
          button="Stop autopay"
          form={form}
        />
      )}
    </Section>
  );
}
