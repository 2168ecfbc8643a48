import { Notice } from "@/app/_components/notice";
import { PostForm } from "@/app/_components/post-form";
import { SummaryList } from "@/app/_components/summary-list";
import { definePage } from "@/app/_server/define-page";
import { loadContactPreferences } from "@/lib/features/billing";
import { listActorPeople, listEditablePersonIds } from "@/lib/features/people";
import { formatPhone } from "@/lib/shared/text/contact-details";

const PREFERENCE_OPTIONS = [
  { name: "appointmentEmails", label: "Appointment reminders by email" },
  { name: "billEmails", label: "Bill reminders by email" },
  { name: "billCalls", label: "Bill reminders by phone call" },
] as const;

export default definePage(
  { access: "customer" },
  async ({ app, actor, context, business, query, form }) => {
    const { grants } = await app.runtime.view(actor);
    const preferences = await loadContactPreferences({ ...context, grants });
    const editableIds = await listEditablePersonIds(context);
    const people = (await listActorPeople(context)).map(({ id, name, phone, isSelf }) => ({
      key: id,
      label: isSelf ? "You" : "You book for",
      value: phone === null ? name : `${name}\n${formatPhone(phone, business.country)}`,
      action: editableIds.includes(id) ? (
        <a href={`/profile/people/${id}`} className="link">
          Change<span className="sr-only"> details of {name}</span>
        </a>
      ) : (
        <span className="text-sm text-muted">Call us to change</span>
      ),
    }));
    return {
      title: "Profile",
      notice: query.saved && !form && <Notice>Your changes are saved.</Notice>,
      content: (
        <>
          <div className="card">
            <SummaryList facts={[{ label: "Email", value: actor.email }, ...people]} />
          </div>
          <PostForm
            action="/api/profile/contact"
            hidden={{ version: preferences.version }}
            className="card space-y-4"
          >
            <fieldset className="min-w-0 space-y-2">
              <legend className="mb-2 font-semibold">How we contact you</legend>
              {PREFERENCE_OPTIONS.map(({ name, label }) => (
                <label key={name} className="choice">
                  <input
                    id={name}
                    type="checkbox"
                    name={name}
                    defaultChecked={
                      form && !form.isConflict ? form.values[name] === "on" : preferences[name]
                    }
                    className="size-5 shrink-0 accent-accent"
                  />
                  {label}
                </label>
              ))}
            </fieldset>
            <p className="text-sm text-muted">
              Confirmations and receipts always arrive by email. We make automated calls only if you
              have agreed to them. If you asked our staff to stop reminders, call us to undo it.
            </p>
            <button className="button">Save choices</button>
          </PostForm>
        </>
      ),
    };
  },
);
