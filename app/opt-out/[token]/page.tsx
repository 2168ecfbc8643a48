import { PostForm } from "@/app/_components/post-form";
import { definePage } from "@/app/_server/define-page";
import { getOptOutPath, hasOptedOut, parseOptOutToken } from "@/lib/features/outreach";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";

const TRANSACTIONAL_EMAIL_MESSAGE = "You will still get receipts and emails about appointments.";
const AUTOPAY_MESSAGE = "Any plan or autopay continues, and what is owed does not change.";

/** GET has no side effect, because mail scanners request every link. */
export default definePage({ access: "public" }, async ({ app, context, business, params }) => {
  const token = params.token ?? "";
  const recipient = parseOptOutToken(app.secret, token);
  if (recipient === null) {
    return {
      title: "This link does not work",
      lead: `Check that you copied all of it, or tell us to stop${business.phone ? ` by calling ${business.phone}` : ""}.`,
      content: (
        <a href="/tools/stop_contact" className="button">
          Ask us to stop
        </a>
      ),
    };
  }
  const details = (
    <p>
      {TRANSACTIONAL_EMAIL_MESSAGE} {AUTOPAY_MESSAGE}
    </p>
  );
  if (await hasOptedOut(context, recipient)) {
    return {
      title: "Reminders have stopped",
      lead: `${wrapBidiIsolate(business.name)} will not call or send reminders about bills.`,
      content: (
        <>
          {details}
          <a href="/billing/reminders" className="link">
            Sign in to turn reminders back on
          </a>
        </>
      ),
    };
  }
  return {
    title: "Stop reminders?",
    lead: `${wrapBidiIsolate(business.name)} will stop calls and reminders about bills.`,
    content: (
      <>
        {details}
        <PostForm action={`/api${getOptOutPath(token)}`} hidden={{ from: "page" }}>
          <button className="button">Stop reminders</button>
        </PostForm>
      </>
    ),
  };
});
