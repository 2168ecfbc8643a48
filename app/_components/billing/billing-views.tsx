import { z } from "zod";
import { ErrorSummary } from "@/app/_components/error-summary";
import { HomeLink } from "@/app/_components/home-link";
import { ConfirmationForm } from "@/app/_components/result/confirmation-screen";
import type {
  RenderContext,
  ReplyWithStatus,
  ToolViews,
} from "@/app/_components/result/tool-views";
import type { Screen } from "@/app/_components/screen";
import { SummaryList } from "@/app/_components/summary-list";
import {
  formatPlanLabel,
  parsePlanKey,
  deserializePlanTerms,
  SerializedPlanTerms,
} from "@/lib/features/billing";
import { formatMoney } from "@/lib/shared/money/money";
import { renderBillingErrorScreen, renderPreviewNotice, toErrorFormState } from "./billing-replies";
import { renderBillingScreen } from "./billing-screen";
import { renderPaymentPlanScreen } from "./payment-plan-screen";
import { PlanTermsCard } from "./plan-terms-card";
import { renderVerificationScreen } from "./verification-screen";

const PlanPreview = SerializedPlanTerms.extend({ account: z.string() });

// `stop_contact` returns no `reference`, and a replay after the grant has expired returns `{}`.
const RecordedOutput = z.object({ reference: z.string().optional() });
const VerificationOutput = z.object({ verified: z.boolean().optional() });

function renderPlanConfirmationScreen(
  reply: ReplyWithStatus<"needs_confirmation">,
  renderContext: RenderContext,
): Screen {
  const { confirmation } = reply;
  const preview = PlanPreview.parse(confirmation.preview);
  const { account, plan, currency, schedule } = preview;
  const terms = deserializePlanTerms(preview);
  return {
    title: "Check your plan",
    lead: `You are agreeing to ${formatPlanLabel(schedule.length, parsePlanKey(plan)?.frequency)}. Nothing is charged now, and nothing is taken automatically.`,
    back: { href: "/billing", label: "Change the plan" },
    notice: renderPreviewNotice(reply),
    content: (
      <>
        <div className="card">
          <SummaryList facts={[{ label: "Account", value: account }]} />
        </div>
        <PlanTermsCard terms={terms} />
        <ConfirmationForm
          confirmation={confirmation}
          renderContext={renderContext}
          action={`Agree to pay ${formatMoney(terms.totalMinor, currency)}`}
        />
      </>
    ),
  };
}

const planResultViews: ToolViews = {
  completed: ({ data }, renderContext) =>
    renderPaymentPlanScreen(
      renderContext,
      renderContext.session,
      RecordedOutput.parse(data).reference ?? "",
    ),
  error: renderBillingErrorScreen,
};

const customerRequestViews: ToolViews = {
  completed({ data, message }, { actor }) {
    const { reference } = RecordedOutput.parse(data);
    return {
      title: "We have your request",
      icon: "check",
      lead: message,
      content: (
        <>
          {reference && (
            <p>
              Your reference is <strong>{reference}</strong>.
            </p>
          )}
          {actor.kind === "bill_link" ? (
            <a href="/billing" className="button-plain">
              Back to billing
            </a>
          ) : (
            <HomeLink />
          )}
        </>
      ),
    };
  },
};

export const billingViews = new Map<string, ToolViews>([
  [
    "verify_identity",
    {
      needs_input: ({ missing }) =>
        // The browser cannot require one of two fields, so the digits can arrive alone.
        renderVerificationScreen(
          null,
          !missing.includes("/account_last4") && (
            <ErrorSummary
              message="Give your ZIP code or date of birth together with the four digits."
              fields={[]}
            />
          ),
        ),
      completed: ({ data, message = "" }, renderContext) =>
        VerificationOutput.parse(data).verified
          ? renderBillingScreen(renderContext, renderContext.session, null)
          : renderVerificationScreen(null, <ErrorSummary message={message} fields={[]} />),
      error(reply) {
        const form = toErrorFormState(reply);
        return renderVerificationScreen(form, form.summary);
      },
    },
  ],
  [
    "account_summary",
    {
      completed: (_reply, renderContext) =>
        renderBillingScreen(renderContext, renderContext.session, null),
    },
  ],
  [
    "record_agreement",
    {
      needs_input: (_reply, renderContext) =>
        renderBillingScreen(renderContext, renderContext.session, null),
      needs_confirmation: renderPlanConfirmationScreen,
      ...planResultViews,
    },
  ],
  ["reschedule_installment", planResultViews],
  ...["record_dispute", "request_hardship", "stop_contact", "request_callback"].map(
    (id) => [id, customerRequestViews] as const,
  ),
]);
