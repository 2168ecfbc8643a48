import { z } from "zod";
import { ConfirmationForm } from "@/app/_components/result/confirmation-screen";
import type { ToolViews } from "@/app/_components/result/tool-views";
import { SummaryList, type SummaryItem } from "@/app/_components/summary-list";
import { PaymentToolData } from "@/lib/features/payments";
import { renderBillingErrorScreen, renderPreviewNotice } from "./billing-replies";
import { renderPaymentScreen } from "./payment-screen";

interface ConfirmationContent {
  title: string;
  lead: string;
  facts?: SummaryItem[];
  /** The autopay authorization text, exactly as it is stored. */
  consent?: string;
  action: string;
}

const PaymentPreview = z.record(z.string(), z.string().optional());

function createPaymentViews(
  check: (preview: NodeJS.Dict<string>) => ConfirmationContent,
  completed: ToolViews["completed"],
): ToolViews {
  return {
    completed,
    error: renderBillingErrorScreen,
    needs_confirmation(reply, renderContext) {
      const { confirmation } = reply;
      const preview = PaymentPreview.parse(confirmation.preview);
      const { title, lead, facts = [], consent, action } = check(preview);
      return {
        title,
        lead,
        back: { href: "/billing", label: "Billing" },
        notice: renderPreviewNotice(reply),
        content: (
          <>
            <div className="card">
              <SummaryList facts={[{ label: "Account", value: preview.account }, ...facts]} />
            </div>
            {consent && (
              <div className="card space-y-2">
                <h2>What you agree to</h2>
                <p>{consent}</p>
              </div>
            )}
            <ConfirmationForm
              confirmation={confirmation}
              renderContext={renderContext}
              action={action}
            />
          </>
        ),
      };
    },
  };
}

// Chat also renders this view, where an automatic reload would discard the draft message.
const renderStartedPaymentScreen: ToolViews["completed"] = ({ data }, renderContext) =>
  renderPaymentScreen(
    renderContext,
    renderContext.session,
    PaymentToolData.parse(data).payment ?? "",
    {
      updatesItself: false,
    },
  );

function createCompletedView(title: string): ToolViews["completed"] {
  return ({ message }) => ({
    title,
    icon: "check",
    lead: message,
    content: (
      <a href="/billing" className="button">
        Back to billing
      </a>
    ),
  });
}

const payViews = createPaymentViews(
  ({ pay_to: payee, amount = "", balance_afterwards: balance, autopay, ...parts }) => ({
    title: "Check your payment",
    lead: "Next you give your card to Stripe. Nothing is charged until you do.",
    facts: [
      { label: "Pay to", value: payee },
      { label: "Amount", value: amount },
      ...(parts.toward_plan === undefined
        ? []
        : [
            { label: "Toward your plan", value: parts.toward_plan },
            { label: "Toward other charges", value: parts.toward_other_charges },
          ]),
      { label: "Balance afterwards", value: balance },
    ],
    consent: autopay,
    action: autopay ? `Agree and pay ${amount}` : `Continue to pay ${amount}`,
  }),
  renderStartedPaymentScreen,
);

const startAutopayViews = createPaymentViews(
  ({ autopay }) => ({
    title: "Check your autopay",
    lead: "Next you give your card to Stripe. Nothing is charged now.",
    consent: autopay,
    action: "Agree and save a card",
  }),
  renderStartedPaymentScreen,
);

const changeAutopayDateViews = createPaymentViews(
  ({ each_payment_is_taken: when = "" }) => ({
    title: "Change the autopay date?",
    lead: `Each payment will be taken ${when}. The plan's due dates stay the same.`,
    action: "Change the date",
  }),
  createCompletedView("The date is changed"),
);

const stopAutopayViews = createPaymentViews(
  ({ what_happens: lead = "" }) => ({ title: "Stop autopay?", lead, action: "Stop autopay" }),
  createCompletedView("Autopay has stopped"),
);

export const paymentViews = new Map([
  ["pay", payViews],
  ["start_autopay", startAutopayViews],
  ["change_autopay_date", changeAutopayDateViews],
  ["stop_autopay", stopAutopayViews],
]);
