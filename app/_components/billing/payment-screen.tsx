import type { ReactNode } from "react";
import { AutoRefresh } from "@/app/_components/auto-refresh";
import { notFoundScreen } from "@/app/_components/http-error-screens";
import { PrintButton } from "@/app/_components/print-button";
import type { Screen } from "@/app/_components/screen";
import { SummaryList } from "@/app/_components/summary-list";
import type { PageContext } from "@/app/_server/define-page";
import { formatHolderName, getVerifiedAccountId } from "@/lib/features/billing";
import { loadAccountPayments, type Payment } from "@/lib/features/payments";
import type { SessionView } from "@/lib/runtime/session/session-view";
import { formatMoney } from "@/lib/shared/money/money";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { formatDateTime } from "@/lib/shared/time/format-time";
import { AUTOPAY_STATUS_LABELS } from "./autopay-summary";
import {
  formatPaymentReference,
  getPaymentLabel,
  isCardCharge,
  isPaymentPending,
} from "./payment-display";
import { renderVerificationScreen } from "./verification-screen";

type PaymentHeading = Required<Pick<Screen, "title" | "icon">> & { lead: string };

const UNKNOWN_OUTCOME_HEADING: PaymentHeading = {
  title: "We are checking on this payment",
  icon: "clock",
  lead: "We don't know yet whether money was taken. Please don't pay again: we will email you.",
};

/** Each heading states whether money was taken. */
function getPaymentHeading(
  { state, amountMinor, failure }: Payment,
  amount: string,
): PaymentHeading {
  const onlySavesCard = amountMinor === 0;
  switch (state) {
    case "started":
      return UNKNOWN_OUTCOME_HEADING;
    case "open":
      return {
        title: onlySavesCard ? "Save your card" : `Pay ${amount}`,
        icon: "card",
        lead: "Nothing has been charged yet. You give your card to Stripe, and we never see its number.",
      };
    case "processing":
      return {
        title: "Your bank is working on it",
        icon: "clock",
        lead: `${amount} is on its way, which can take a few days. Please don't pay again: we will email you.`,
      };
    case "moved":
      return onlySavesCard
        ? { title: "Your card is saved", icon: "check", lead: "Nothing was charged." }
        : { title: `You paid ${amount}`, icon: "check", lead: "Thank you. This is your receipt." };
    case "failed":
      return {
        title: onlySavesCard
          ? "No card was saved"
          : `This payment was ${failure === null ? "not completed" : "declined"}`,
        icon: "cross",
        lead: "No money was taken.",
      };
  }
}

function StripeCheckoutLink({ url, action }: { url: string; action: string }): ReactNode {
  // A link, because the CSP `form-action` blocks a redirect to a custom Checkout domain.
  return (
    <a href={url} className="button">
      {action}
    </a>
  );
}

/** The status page of payment `id` of the verified account, and its receipt once paid. */
export async function renderPaymentScreen(
  { context }: PageContext,
  session: Pick<SessionView, "grants">,
  id: string,
  { updatesItself }: { updatesItself: boolean },
): Promise<Screen> {
  const accountId = getVerifiedAccountId(session);
  if (accountId === null) return renderVerificationScreen(null);
  const { account, business, payments, autopay, caseReference, holdPolicy } =
    await loadAccountPayments(context, accountId);
  const payment = payments.filter(isCardCharge).find((each) => each.id === id);
  if (!payment) return notFoundScreen;

  const { state, amountMinor, intentId, url } = payment;
  const formatAmount = (minor: number): string => formatMoney(minor, business.currency);
  const amount = formatAmount(amountMinor);
  const isUnknown = isPaymentPending(payment) && caseReference !== null;
  const { title, icon, lead } = isUnknown
    ? UNKNOWN_OUTCOME_HEADING
    : getPaymentHeading(payment, amount);
  const checkoutUrl = state === "open" && !isUnknown ? url : null;
  const returnedMinor = payments
    .filter((each) => !isCardCharge(each) && each.intentId === intentId && each.state === "moved")
    .reduce((sum, each) => sum + each.amountMinor, 0);
  const holdEffect = holdPolicy.autopay;
  const formatAutopayStatus = (card: string): string =>
    holdEffect === "continue" ? `On, with ${card}` : AUTOPAY_STATUS_LABELS[holdEffect];
  const facts = [
    { label: state === "moved" && amountMinor > 0 ? "Paid to" : "To", value: business.name },
    { label: "Amount", value: amountMinor > 0 ? amount : null },
    { label: "Since returned", value: returnedMinor > 0 ? formatAmount(returnedMinor) : null },
    {
      label: "Account",
      value: `${wrapBidiIsolate(formatHolderName(account))}${account.last4 && `, ending ${account.last4}`}`,
    },
    {
      label: getPaymentLabel(payment),
      value: formatDateTime(payment.createdAt.getTime(), business.timeZone),
    },
    { label: "Reference", value: formatPaymentReference(payment) },
    {
      label: "Balance now",
      value: formatAmount(account.balanceMinor - account.allocation.insurancePendingMinor),
    },
    { label: "Autopay", value: autopay?.state === "on" ? formatAutopayStatus(autopay.card) : null },
  ];
  return {
    title,
    icon,
    lead: <span role="status">{lead}</span>,
    content: (
      <>
        <div className="card">
          <SummaryList facts={facts} />
        </div>
        <div className="actions print:hidden">
          {checkoutUrl !== null && (
            <StripeCheckoutLink
              url={checkoutUrl}
              action={amountMinor === 0 ? "Save a card with Stripe" : `Pay ${amount} with Stripe`}
            />
          )}
          <a href="/billing" className={checkoutUrl === null ? "button" : "button-plain"}>
            Back to billing
          </a>
          {state === "moved" && <PrintButton />}
        </div>
        {updatesItself && isPaymentPending(payment) && (
          <AutoRefresh everySeconds={state === "started" ? 2 : 10} />
        )}
      </>
    ),
  };
}
