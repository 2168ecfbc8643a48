import { EmptyState } from "@/app/_components/empty-state";
import { Field } from "@/app/_components/field";
import { HomeLink } from "@/app/_components/home-link";
import { PostForm } from "@/app/_components/post-form";
import { definePage } from "@/app/_server/define-page";
import { LocalPath } from "@/app/_server/local-path";
import { hasPendingLink } from "@/lib/features/people";

export default definePage({ access: "customer" }, async ({ context, query, form }) => {
  const next = LocalPath.parse(query.next);
  // An appointment's page redirects here, so using it as `skipPath` would loop.
  const skipPath = next.startsWith("/appointments/") ? "/appointments" : next;
  const title = "Confirm a date of birth";
  if (!(await hasPendingLink(context))) {
    return {
      title,
      width: "narrow",
      content: (
        <EmptyState title="If an appointment is missing, please call us">
          <HomeLink>Go to the home page</HomeLink>
        </EmptyState>
      ),
    };
  }
  return {
    title,
    lead: "We have a record with your email address. To keep it private, we ask for its date of birth once.",
    width: "narrow",
    content: (
      <PostForm action="/api/confirm-birth-date" hidden={{ next }} className="card space-y-5">
        <Field
          name="dateOfBirth"
          label="Date of birth"
          hint="Yours, or that of the person you book for."
          type="date"
          required
          form={form}
        />
        <div className="actions">
          <button className="button">Continue</button>
          <a href={skipPath} className="link">
            Not now
          </a>
        </div>
      </PostForm>
    ),
  };
});
