import { PostForm } from "@/app/_components/post-form";
import { definePage } from "@/app/_server/define-page";
import { listOwnContactStopIds } from "@/lib/features/billing";

/** Shows no address, number or account, so it needs no verification. */
export default definePage({ access: "customer" }, async ({ app, actor, context, query }) => {
  const { grants } = await app.runtime.view(actor);
  const stopIds = await listOwnContactStopIds({ ...context, grants });
  const back = { href: "/billing", label: "Billing" };
  if (stopIds.length > 0) {
    return {
      title: "Turn reminders back on?",
      lead: "We were asked to stop calls or emails to you about bills. You can undo that here.",
      back,
      content: (
        <PostForm action="/api/billing/resume-contact" hidden={{ stopIds: stopIds.join(",") }}>
          <button className="button">Turn reminders back on</button>
        </PostForm>
      ),
    };
  }
  return {
    title: query.resumed ? "Your request to stop is undone" : "Reminders about bills",
    lead: query.resumed
      ? "We may call or email you about bills again."
      : "We have no request to stop from this sign-in.",
    back,
    content: (
      <>
        <p>
          If you asked by phone, confirm who you are under Billing and come back here. If you asked
          our staff, call us to undo it.
        </p>
        <a href="/tools/stop_contact" className="button-plain">
          Stop contacting me about bills
        </a>
      </>
    ),
  };
});
