import type { ReactNode } from "react";
import type { FormState } from "@/app/_components/field";
import { getToolPath } from "@/app/_components/result/tool-form";
import { Section } from "@/app/_components/section";
import type { BillingOverview } from "@/lib/features/payments";
import { PaymentForm } from "./payment-form";

interface Props {
  overview: BillingOverview;
  /** `waiting`: an earlier payment has not ended. `offline`: card payments are not set up. */
  mode: "card" | "waiting" | "offline";
  /** False for a bill link's session, which cannot consent to autopay. */
  hasLogin: boolean;
  form: FormState | null;
}

/** A disputed amount is not asked for, but the customer may choose to pay it. */
export function PaySection({ overview, mode, hasLogin, form }: Props): ReactNode {
  const { account, business, autopay, holdPolicy, bill } = overview;
  const { payableMinor, disputedMinor } = bill.state;
  if (holdPolicy.hidesPaymentPrompts || payableMinor + disputedMinor === 0) return null;
  const payTitle = mode === "offline" ? "How to pay" : "Pay now";
  return (
    <Section id="pay" title={payableMinor > 0 ? payTitle : "If you choose to pay"}>
      {mode === "waiting" && <p>You can pay again once the last payment has ended.</p>}
      {mode === "offline" && <p className="whitespace-pre-line">{business.paymentInstructions}</p>}
      {mode === "card" && (
        <PaymentForm
          overview={overview}
          offersAutopay={hasLogin && autopay?.state !== "on"}
          form={form}
        />
      )}
      <div className="actions">
        <a href={getToolPath("record_dispute", account.id)} className="button-plain">
          This is wrong
        </a>
        <a href={getToolPath("request_hardship", account.id)} className="button-plain">
          I can't afford this
        </a>
      </div>
    </Section>
  );
}
