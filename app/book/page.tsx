import { redirect } from "next/navigation";
import { enforceCalendarLimit } from "@/app/_components/booking/service-calendar-screen";
import { formatDurationAndPrice } from "@/app/_components/booking/service-list";
import { notFoundScreen } from "@/app/_components/http-error-screens";
import { PostForm } from "@/app/_components/post-form";
import { definePage } from "@/app/_server/define-page";
import { withQuery } from "@/app/_server/local-path";
import { DemoSignIn } from "@/app/demo/_demo-sign-in";
import { listIntakeQuestions } from "@/lib/features/booking";
import { hasPendingSelfLink } from "@/lib/features/people";
import { getConfig } from "@/lib/platform/config/config";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { formatDateTime, formatDateWithoutYear } from "@/lib/shared/time/format-time";
import { findBookingDraft, getBookingPath, SlotChoice } from "./_booking-draft";
import { BirthDateForm, DetailsForm, toHiddenFields } from "./_booking-forms";
import { resolveSlotChoice } from "./_resolve-slot-choice";

/** Asks for whatever the chosen slot's preview still needs. It is read-only. */
export default definePage({ access: "public" }, async (call) => {
  const { app, actor, context, business, query, form } = call;
  const rateLimitScreen = await enforceCalendarLimit(call);
  if (rateLimitScreen) return rateLimitScreen;
  const { timeZone } = business;
  const choice = SlotChoice.safeParse(query).data;
  const resolved = choice && app.hasLocalBooking && (await resolveSlotChoice(context, choice));
  if (!resolved) return notFoundScreen;
  const { service, person, nearestSlots } = resolved;
  const { start, provider } = choice;
  const draft = actor && (await findBookingDraft({ ...context, actor }));
  const answers = draft?.service === service.id ? draft.answers : undefined;
  const calendarPath = withQuery(`/services/${service.id}`, {
    date: getLocalDate(Date.parse(start), timeZone),
    ...(provider && { provider }),
    ...(person && { person: person.id }),
  });
  const layout = { back: { href: calendarPath, label: "All times" }, width: "narrow" } as const;
  const when = formatDateTime(Date.parse(start), timeZone);

  if (!resolved.isAvailable) {
    return {
      ...layout,
      title: "That time is no longer free",
      lead: `${wrapBidiIsolate(service.name)} on ${when} can't be booked. ${
        nearestSlots.length > 0 ? "These are the nearest times." : "Please choose another day."
      }`,
      content: nearestSlots.length > 0 && (
        <PostForm
          action="/api/book"
          hidden={{ ...toHiddenFields(choice, answers), start: undefined }}
          className="card space-y-2"
        >
          {nearestSlots.map(({ date, startsAt, label }) => (
            <button
              key={startsAt}
              name="start"
              value={new Date(startsAt).toISOString()}
              className="choice"
            >
              {formatDateWithoutYear(date)} at {label}
            </button>
          ))}
        </PostForm>
      ),
    };
  }

  const providerName = service.providers.find(({ id }) => id === provider)?.name;
  const summary = (
    <div className="rounded-xl bg-accent-soft p-4">
      <p className="font-semibold">{when}</p>
      <p className="text-sm">
        {wrapBidiIsolate(service.name)}
        {providerName && ` with ${wrapBidiIsolate(providerName)}`} ·{" "}
        {formatDurationAndPrice(service, business.currency)}
      </p>
    </div>
  );
  const formProps = { choice, answers, form };

  if (!actor?.name) {
    const next = getBookingPath(choice);
    if (!actor && (await app.mailer.addresses()).from === null)
      redirect(withQuery("/sign-in", { next }));
    return {
      ...layout,
      title: "Your details",
      lead: actor
        ? "Tell us who you are. We only ask once."
        : "We will email you a code. There is no password.",
      content: (
        <>
          {summary}
          <DetailsForm
            {...formProps}
            questions={listIntakeQuestions(service)}
            isSignedIn={actor !== null}
          />
          {!actor && getConfig().DUEBOOK_DEMO && <DemoSignIn next={next} />}
        </>
      ),
    };
  }
  if (person?.isSelf && (await hasPendingSelfLink({ ...context, actor }))) {
    return {
      ...layout,
      title: "Confirm your date of birth",
      lead: answers?.date_of_birth
        ? "We have a record with your email address, but the date of birth you gave doesn't match it."
        : "We have a record with your email address. To keep it private, we ask for its date of birth once.",
      content: (
        <>
          {summary}
          <BirthDateForm {...formProps} />
        </>
      ),
    };
  }
  return {
    ...layout,
    title: "Your time",
    lead: "You can check everything before you book.",
    content: (
      <>
        {summary}
        <PostForm action="/api/book" hidden={toHiddenFields(choice, answers)}>
          <button className="button w-full">Continue</button>
        </PostForm>
      </>
    ),
  };
});
