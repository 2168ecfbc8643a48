import type { ReactNode } from "react";
import { MoneyTable } from "@/app/_components/billing/money-table";
import { PostForm } from "@/app/_components/post-form";
import { Section } from "@/app/_components/section";
import type { PageContext } from "@/app/_server/define-page";
import { findUserAutopay } from "@/lib/demo/stripe/advance-autopay-charge";
import { fakeStripeFile, type ChargeFault } from "@/lib/demo/stripe/fake-stripe-state";
import { getConfig } from "@/lib/platform/config/config";
import { formatDateTime } from "@/lib/shared/time/format-time";
import { SECOND_MS } from "@/lib/shared/time/units";
import { formatStripeAmount } from "./_format-stripe-amount";

const FAULT_LABELS = {
  lose_reply: "Charge, and lose the reply",
  lose_request: "Lose the charge",
  decline: "Decline the card",
  none: "Charge as usual",
} satisfies Record<ChargeFault, string>;

export async function renderChargeFaultSection({
  context,
  business,
}: PageContext<"demo">): Promise<ReactNode> {
  const { intents, refunds } = await fakeStripeFile.load(getConfig().DATA_DIR);
  const rows = [...intents, ...refunds]
    .filter(({ status }) => status === "succeeded")
    .sort((one, other) => other.created - one.created)
    .slice(0, 50)
    .map(({ object, created, amount, currency }) => ({
      label: object === "refund" ? "Refund" : "Charge",
      detail: formatDateTime(created * SECOND_MS, business.timeZone),
      amount: formatStripeAmount(amount, currency),
    }));
  return (
    <div className="grid items-start gap-6 md:grid-cols-2">
      <Section title="Lose a card payment's reply">
        <p className="text-muted">
          Take your next automatic payment now, from a stand-in for Stripe. If its reply is lost, a
          case opens, settles itself in about five seconds, and the card is charged once.
        </p>
        {(await findUserAutopay(context)) ? (
          <PostForm action="/api/demo/charge" className="actions">
            {Object.entries(FAULT_LABELS).map(([fault, label], index) => (
              <button
                key={fault}
                name="fault"
                value={fault}
                className={index === 0 ? "button" : "button-plain"}
              >
                {label}
              </button>
            ))}
          </PostForm>
        ) : (
          <p>
            First sign in as Jordan Lee and{" "}
            <a href="/billing" className="link">
              open the bill
            </a>{" "}
            with 4321 and 02139. Agree a plan, turn on autopay, and come back.
          </p>
        )}
      </Section>
      <Section title="What the stand-in has charged">
        {rows.length === 0 ? (
          <p className="text-muted">Nothing yet.</p>
        ) : (
          <MoneyTable caption="Charges and refunds, latest first" rows={rows} />
        )}
      </Section>
    </div>
  );
}
