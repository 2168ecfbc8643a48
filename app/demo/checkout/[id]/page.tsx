import { notFoundScreen } from "@/app/_components/http-error-screens";
import { Notice } from "@/app/_components/notice";
import { PostForm } from "@/app/_components/post-form";
import { SummaryList } from "@/app/_components/summary-list";
import { definePage } from "@/app/_server/define-page";
import { formatStripeAmount } from "@/app/demo/_format-stripe-amount";
import { fakeStripeFile } from "@/lib/demo/stripe/fake-stripe-state";
import { getConfig } from "@/lib/platform/config/config";

/** A fake of Stripe's hosted Checkout page. It has no card fields. */
export default definePage({ access: "demo" }, async ({ business, params }) => {
  const { sessions } = await fakeStripeFile.load(getConfig().DATA_DIR);
  const session = sessions.find(({ id }) => id === params.id);
  if (!session) return notFoundScreen;
  const amount =
    session.mode === "setup" ? null : formatStripeAmount(session.amount_total, session.currency);
  const isOpen = session.status === "open";
  const facts = [
    { label: "Pay to", value: business.name },
    { label: "Amount", value: amount },
    { label: "Card", value: "Demo card ending 4242" },
  ];
  return {
    title: "Stand-in for Stripe",
    lead: isOpen ? "A real customer would give their card here." : "This page is no longer open.",
    width: "narrow",
    notice: (
      <Notice tone="caution">
        <p>This is not Stripe. It takes no card number, and no real money moves.</p>
      </Notice>
    ),
    content: (
      <PostForm
        action="/api/demo/checkout"
        hidden={{ session: session.id }}
        className="card space-y-6"
      >
        <SummaryList facts={facts} />
        <div className="actions">
          {isOpen && (
            <button className="button">
              {amount === null ? "Pretend to save the card" : `Pretend to pay ${amount}`}
            </button>
          )}
          <a href={new URL(session.success_url).pathname} className="button-plain">
            Go back
          </a>
        </div>
      </PostForm>
    ),
  };
});
