import type { ReactNode } from "react";
import { notFoundScreen } from "@/app/_components/http-error-screens";
import { Notice } from "@/app/_components/notice";
import { PrintButton } from "@/app/_components/print-button";
import type { Screen } from "@/app/_components/screen";
import { Section } from "@/app/_components/section";
import { SummaryList } from "@/app/_components/summary-list";
import type { PageContext } from "@/app/_server/define-page";
import { formatAccountLabel, getHoldPolicy, getVerifiedAccountId } from "@/lib/features/billing";
import { findAccountPlan } from "@/lib/features/payments";
import type { SessionView } from "@/lib/runtime/session/session-view";
import { formatMoney } from "@/lib/shared/money/money";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { formatDateTime } from "@/lib/shared/time/format-time";
import { PlanSchedule } from "./plan-schedule";
import { PlanTermsCard } from "./plan-terms-card";
import { RescheduleInstallmentForm } from "./reschedule-installment-form";
import { renderVerificationScreen } from "./verification-screen";

const CLOSED_PLAN_MESSAGES = {
  completed: "This plan is paid off.",
  broken:
    "This plan has ended, because a payment was missed. You can set up a new one from Billing.",
  ended: "This plan has ended.",
};

type AccountPlan = NonNullable<Awaited<ReturnType<typeof findAccountPlan>>>;

function PlanProgressSection({ account, business, plan, today }: AccountPlan): ReactNode {
  const { currency } = plan.terms;
  const { paidMinor, remainingMinor, disputedMinor } = plan.progress;
  const figures: [label: string, amountMinor: number][] = [
    ["Paid so far", paidMinor],
    ["Left on your plan", remainingMinor],
    ["In dispute", disputedMinor],
    ["Owed outside the plan", account.allocation.outsidePlanMinor],
  ];
  const facts = figures
    .filter(([, amountMinor]) => amountMinor > 0)
    .map(([label, amountMinor]) => ({ label, value: formatMoney(amountMinor, currency) }));
  return (
    <Section title="Where it stands">
      <SummaryList facts={facts} />
      <PlanSchedule
        plan={plan.progress}
        currency={currency}
        areDeadlinesStopped={getHoldPolicy(account).stopsPlanDeadlines}
      />
      <RescheduleInstallmentForm snapshot={{ account, business }} today={today} form={null} />
    </Section>
  );
}

/** A printable copy of the plan's stored terms, below its progress if that differs from them. */
export async function renderPaymentPlanScreen(
  { app, context, business }: PageContext,
  session: Pick<SessionView, "grants">,
  reference: string,
): Promise<Screen> {
  const accountId = getVerifiedAccountId(session);
  if (accountId === null) return renderVerificationScreen(null);
  const accountPlan = await findAccountPlan(context, accountId, reference);
  if (!accountPlan) return notFoundScreen;
  const { terms, status, createdAt, progress } = accountPlan.plan;
  const { hidesPaymentPrompts } = getHoldPolicy(accountPlan.account);
  const isAsAgreed =
    progress.remainingMinor === terms.totalMinor &&
    !progress.rescheduled &&
    progress.installments.every(({ state, graceEndsOn }) => state === "upcoming" && !graceEndsOn) &&
    accountPlan.account.allocation.outsidePlanMinor === 0;
  return {
    title: "Your payment plan",
    icon: status === "live" ? "check" : undefined,
    lead: (
      <>
        Reference <strong className="font-semibold text-ink">{reference}</strong>
      </>
    ),
    back: { href: "/billing", label: "Billing" },
    content: (
      <>
        {status !== "live" && <Notice>{CLOSED_PLAN_MESSAGES[status]}</Notice>}
        {status === "live" && !hidesPaymentPrompts && !isAsAgreed && (
          <PlanProgressSection {...accountPlan} />
        )}
        <p>
          Agreed by {wrapBidiIsolate(terms.customer)} on{" "}
          {formatDateTime(createdAt.getTime(), business.timeZone)}, for the{" "}
          {formatAccountLabel(terms)}.
        </p>
        <PlanTermsCard terms={terms} heading="Payments as agreed" />
        {!app.stripe && !hidesPaymentPrompts && (
          <p className="whitespace-pre-line">{business.paymentInstructions}</p>
        )}
        <div className="actions print:hidden">
          {app.stripe && status === "live" && !hidesPaymentPrompts && (
            <a href="/billing#pay" className="button">
              Make a payment
            </a>
          )}
          <PrintButton />
        </div>
      </>
    ),
  };
}
