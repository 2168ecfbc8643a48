import type { ReactNode } from "react";
import { DownloadLink } from "@/app/_components/download-link";
import type { FormState } from "@/app/_components/field";
import type { Screen } from "@/app/_components/screen";
import { Section } from "@/app/_components/section";
import type { PageContext } from "@/app/_server/define-page";
import { formatHolderName, getPaymentPlanPath, getVerifiedAccountId } from "@/lib/features/billing";
import { loadBillingOverview, type BillingOverview } from "@/lib/features/payments";
import type { SessionView } from "@/lib/runtime/session/session-view";
import { AutopaySection } from "./autopay-section";
import { BillFigures } from "./bill-figures";
import { BillItemization, RecentPayments } from "./bill-itemization";
import { BillNotices } from "./bill-notices";
import { PaySection } from "./pay-section";
import { isCardCharge, isPaymentPending } from "./payment-display";
import { renderUnknownPaymentNotice, UnfinishedPaymentNotice } from "./payment-notice";
import { PlanSection } from "./plan-section";
import { ReceiptsSection } from "./receipts-section";
import { BillingHelpLinks, renderVerificationScreen } from "./verification-screen";

function BillLead({ account, bill }: BillingOverview): ReactNode {
  return (
    <>
      {bill.headline.detail && <span className="block text-ink">{bill.headline.detail}</span>}
      <span className="text-base">
        <bdi>{formatHolderName(account)}</bdi>
        {account.last4 && `, account ending ${account.last4}`}
      </span>
    </>
  );
}

function BillLinks({
  account,
  plans,
  holdPolicy,
  hasLogin,
}: BillingOverview & { hasLogin: boolean }): ReactNode {
  // `PlanSection` links to the live plan, unless it is hidden.
  const otherPlans = plans.filter(
    ({ status }) => status !== "live" || holdPolicy.hidesPaymentPrompts,
  );
  return (
    <>
      <BillingHelpLinks accountId={account.id} />
      <p className="flex flex-wrap gap-x-6 gap-y-2">
        {hasLogin && (
          <a href="/billing?again=1" className="link">
            See another account
          </a>
        )}
        {otherPlans.map(({ reference }) => (
          <a key={reference} href={getPaymentPlanPath(reference)} className="link">
            Earlier plan {reference}
          </a>
        ))}
      </p>
      {hasLogin && <DownloadLink href="/api/my-data">Download a copy of my data</DownloadLink>}
    </>
  );
}

/** The verified account's bill, or the verification form if the session has no grant. */
export async function renderBillingScreen(
  { app, context }: PageContext,
  session: Pick<SessionView, "grants" | "offered">,
  form: FormState | null,
  { notice, page }: { notice?: ReactNode; page?: number } = {},
): Promise<Screen> {
  const accountId = getVerifiedAccountId(session);
  if (accountId === null) return renderVerificationScreen(form, notice);
  const overview = await loadBillingOverview(context, accountId, page);
  const { business, bill, payments, autopay, caseReference, holdPolicy } = overview;
  const { today, currency, state } = bill;
  const hasLogin = context.actor.kind !== "bill_link";
  const pendingPayment = payments.filter(isCardCharge).find(isPaymentPending);
  const isCheckoutOpen = pendingPayment?.state === "open";
  // A new Checkout replaces an open one. Any other pending payment blocks it.
  const isWaiting = caseReference !== null || (pendingPayment !== undefined && !isCheckoutOpen);
  const payMode = isWaiting ? "waiting" : app.stripe ? "card" : "offline";
  // The notice of an open Checkout asks the customer to finish paying.
  const unfinishedPayment = !(isCheckoutOpen && holdPolicy.hidesPaymentPrompts) && pendingPayment;

  return {
    title: bill.headline.title,
    lead: <BillLead {...overview} />,
    notice,
    content: (
      <>
        {caseReference === null
          ? unfinishedPayment && (
              <UnfinishedPaymentNotice payment={unfinishedPayment} currency={currency} />
            )
          : await renderUnknownPaymentNotice(context, caseReference)}
        <PaySection overview={overview} mode={payMode} hasLogin={hasLogin} form={form} />
        <BillNotices overview={overview} />
        <BillFigures bill={bill} />
        <PlanSection
          overview={overview}
          canRecordPlan={session.offered.includes("record_agreement")}
          now={context.now}
          form={form}
        />
        <AutopaySection
          {...{ accountId, autopay, holdPolicy, today, currency, hasLogin }}
          installments={state.plan?.installments ?? []}
          canSaveCard={payMode === "card" && state.plan !== null && holdPolicy.autopay !== "end"}
        />
        {bill.items.length > 0 && (
          <Section title="Visits and charges">
            <BillItemization bill={bill} path="/billing" />
          </Section>
        )}
        {bill.recentPayments.length > 0 && (
          <Section title="Latest payments and credits">
            <RecentPayments bill={bill} />
          </Section>
        )}
        <ReceiptsSection payments={payments} business={business} />
        <BillLinks {...overview} hasLogin={hasLogin} />
      </>
    ),
  };
}
