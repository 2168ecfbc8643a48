import { definePage } from "@/app/_server/define-page";

/** The return page for an unverified user. It does not disclose the payment state. */
export default definePage({ access: "public" }, () => ({
  title: "Thank you",
  lead: "If you finished on Stripe's page, we will email you to confirm it. If you did not, nothing was charged. You can close this page.",
  content: (
    <a href="/billing" className="button-plain">
      Go to billing
    </a>
  ),
}));
