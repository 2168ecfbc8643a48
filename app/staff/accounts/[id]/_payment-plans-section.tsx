import type { ReactNode } from "react";
import { Badge, type BadgeTone } from "@/app/_components/badge";
import { PlanSchedule } from "@/app/_components/billing/plan-schedule";
import { Section } from "@/app/_components/section";
import {
  describePlanEnd,
  formatPlanLabel,
  getAccountPath,
  getHoldPolicy,
  getPayByDate,
  sumInstallmentsDueBy,
  type StoredPaymentPlan,
} from "@/lib/features/billing";
import { formatMoney } from "@/lib/shared/money/money";
import { formatDateTime, formatShortDate } from "@/lib/shared/time/format-time";
import { formatChannel } from "../_format-channel";
import { getAccountActionPath } from "./_account-page";
import { AccountActionForm } from "./_action-form";
import { formatLocalDate, type AccountSectionProps } from "./_section-props";

const PLAN_STATE_BADGES = {
  live: ["Live", "accent"],
  completed: ["Completed", "plain"],
  ended: ["Ended", "plain"],
  broken: ["Broken", "caution"],
  missed: ["Overdue", "caution"],
} satisfies Record<string, [string, BadgeTone]>;

function PlanStateBadge({ state }: { state: keyof typeof PLAN_STATE_BADGES }): ReactNode {
  return <Badge tone={PLAN_STATE_BADGES[state][1]}>{PLAN_STATE_BADGES[state][0]}</Badge>;
}

function describePlanEvidence(
  { evidence, channel }: StoredPaymentPlan,
  customerNoun: string,
): string {
  const { recordedBy, note } = evidence;
  return recordedBy !== undefined && note !== undefined
    ? `Recorded by ${recordedBy}: “${note}”`
    : `Agreed by the ${customerNoun} after verifying (${formatChannel(channel)})`;
}

function PaymentPlanItem({
  plan,
  overview,
  locale,
  form,
  customerNoun,
}: AccountSectionProps & { plan: AccountSectionProps["overview"]["plans"][number] }): ReactNode {
  const formatAmount = (amountMinor: number): string =>
    formatMoney(amountMinor, plan.terms.currency);
  const { paidMinor, remainingMinor, installments } = plan.progress;
  const isLive = plan.status === "live";
  const areDeadlinesStopped = isLive && getHoldPolicy(overview.account).stopsPlanDeadlines;
  const next = installments.find((each) => each.remainingMinor > 0);
  const { outsidePlanMinor } = overview.account.allocation;
  return (
    <li className="space-y-1.5 py-4 first:pt-0 last:pb-0">
      <p className="flex flex-wrap items-center gap-2">
        <span className="font-semibold">
          {formatAmount(plan.totalMinor)} as{" "}
          {formatPlanLabel(plan.terms.schedule.length, plan.terms.frequency)}
        </span>
        <PlanStateBadge state={plan.status} />
        {isLive && !areDeadlinesStopped && next?.state === "missed" && (
          <PlanStateBadge state="missed" />
        )}
      </p>
      <p>
        {formatAmount(paidMinor)} paid{isLive && `, ${formatAmount(remainingMinor)} left`}.{" "}
        {isLive &&
          next &&
          `Next: ${formatAmount(sumInstallmentsDueBy(plan.progress.installments, getPayByDate(next)))} by ${formatShortDate(getPayByDate(next))}.`}
        {plan.endedAt &&
          `Closed on ${formatLocalDate(plan.endedAt, locale)}: ${describePlanEnd(plan)}`}
      </p>
      {isLive && outsidePlanMinor > 0 && (
        <p className="font-medium">{formatAmount(outsidePlanMinor)} is owed outside this plan.</p>
      )}
      <p className="text-sm text-muted">
        {plan.reference} · {describePlanEvidence(plan, customerNoun)} ·{" "}
        {formatDateTime(plan.createdAt.getTime(), locale.timeZone)}
      </p>
      <details>
        <summary className="link py-1 text-sm">Schedule</summary>
        <div className="py-2">
          <PlanSchedule
            plan={plan.progress}
            currency={plan.terms.currency}
            areDeadlinesStopped={areDeadlinesStopped}
          />
        </div>
      </details>
      {isLive && (
        <AccountActionForm
          id="end-plan"
          action={getAccountActionPath(plan.accountId, "end-plan")}
          hidden={{ reference: plan.reference }}
          summary="End this plan"
          effect={`The balance stays owed, and the ${customerNoun} can agree to a new plan. If autopay is on, it stops and they are emailed. Otherwise they are not told.`}
          label="Why is it ending?"
          button="End the plan"
          form={form}
        />
      )}
    </li>
  );
}

export function PaymentPlansSection(props: AccountSectionProps): ReactNode {
  const { account, plans } = props.overview;
  return (
    <Section title="Plans">
      {plans.length === 0 ? (
        <p className="text-muted">No plan has been agreed.</p>
      ) : (
        <ul className="divide-y divide-line">
          {plans.map((plan) => (
            <PaymentPlanItem key={plan.id} plan={plan} {...props} />
          ))}
        </ul>
      )}
      {account.allocation.payableMinor > 0 && (
        <a href={`${getAccountPath(account.id)}/plan`} className="link text-sm">
          {account.activePlanReference === null ? "Record a plan" : "Replace the plan"}
        </a>
      )}
    </Section>
  );
}
