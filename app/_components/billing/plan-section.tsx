import type { ReactNode } from "react";
import type { FormState } from "@/app/_components/field";
import { Section } from "@/app/_components/section";
import { getNoOffersReason, getPaymentPlanPath } from "@/lib/features/billing";
import type { BillingOverview } from "@/lib/features/payments";
import { PlanOffersForm } from "./plan-offers-form";
import { PlanSchedule } from "./plan-schedule";
import { RescheduleInstallmentForm } from "./reschedule-installment-form";

interface Props {
  overview: BillingOverview;
  /** Whether the session may use `record_agreement`. */
  canRecordPlan: boolean;
  now: number;
  form: FormState | null;
}

/** The live plan, or else the plans on offer. */
export function PlanSection({ overview, canRecordPlan, now, form }: Props): ReactNode {
  const { account, business, holdPolicy, bill } = overview;
  const { plan } = bill.state;
  if (holdPolicy.hidesPaymentPrompts) return null;
  if (plan)
    return (
      <Section title="Your plan">
        <PlanSchedule
          plan={plan}
          currency={bill.currency}
          areDeadlinesStopped={holdPolicy.stopsPlanDeadlines}
        />
        <RescheduleInstallmentForm
          snapshot={{ account, business }}
          today={bill.today}
          form={form}
        />
        <a href={getPaymentPlanPath(plan.reference)} className="link inline-block">
          Your copy of {plan.reference}
        </a>
      </Section>
    );
  return (
    getNoOffersReason(overview) === null && (
      <Section title="Payment plans">
        {canRecordPlan ? (
          <PlanOffersForm accountWithSettings={{ account, business }} now={now} form={form} />
        ) : (
          <a href="/billing?again=1" className="button">
            Confirm who you are to see the plans
          </a>
        )}
      </Section>
    )
  );
}
