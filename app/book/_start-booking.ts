import { z } from "zod";
import type { RouteHandlerContext } from "@/app/_server/define-route";
import { ACCESS_ERRORS } from "@/app/_server/http-errors";
import type { RouteResult } from "@/app/_server/responses";
import { toTurnResponse } from "@/app/api/runtime/_turn-response";
import { linkPeopleByBirthDate } from "@/lib/features/booking";
import { completeProfile, hasPendingSelfLink, listActorPeople } from "@/lib/features/people";
import { refreshUserActor } from "@/lib/platform/auth/current-user";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { isSameName } from "@/lib/shared/text/match-name";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { formatTime24Hour } from "@/lib/shared/time/format-time";
import { getBookingPath, type BookingDraft } from "./_booking-draft";
import { resolveSlotChoice } from "./_resolve-slot-choice";

type BookingCall = Pick<RouteHandlerContext<"signed_in", unknown>, "app" | "context" | "request">;

/**
 * Invokes `book` and redirects to its preview. Redirects to `/book` instead if the slot is
 * unavailable, or if a profile or, unless `isNewCustomer`, a date of birth is needed first.
 */
export async function startBooking(
  { app, context, request }: BookingCall,
  draft: BookingDraft,
  { isNewCustomer = false } = {},
): Promise<RouteResult> {
  const resolved = app.hasLocalBooking && (await resolveSlotChoice(context, draft));
  if (!resolved) return ACCESS_ERRORS.not_found;
  const needsBirthDate =
    !isNewCustomer && resolved.person?.isSelf === true && (await hasPendingSelfLink(context));
  if (context.actor.name === null || needsBirthDate || !resolved.isAvailable) {
    const page = getBookingPath(draft);
    return { json: { next: page }, page };
  }
  const { service, start, provider, person, answers } = draft;
  const { timeZone } = await getSettings(context);
  const input = {
    service,
    date: getLocalDate(Date.parse(start), timeZone),
    time: formatTime24Hour(Date.parse(start), timeZone),
    ...(provider && { provider }),
    ...(person && { person }),
    ...(answers && {
      answers: Object.fromEntries(Object.entries(answers).filter(([, text]) => text)),
    }),
  };
  const result = await app.runtime.invoke(context.actor, { tool: "book", arguments: input });
  return toTurnResponse(request, result, false);
}

/** On a login that has a profile, `name` only selects one of its people. */
async function startBookingByName(
  call: BookingCall,
  draft: BookingDraft,
  name: string,
): Promise<RouteResult> {
  const person = (await listActorPeople(call.context)).find((each) => isSameName(each.name, name));
  if (person) return startBooking(call, { ...draft, person: person.id });
  // `book` would store this date on the login's own person, whose name differs.
  return startBooking(call, { ...draft, answers: { ...draft.answers, date_of_birth: undefined } });
}

/** Completes the profile from `draft`, unless the login has one, and calls `startBooking`. */
export async function startBookingWithProfile(
  call: BookingCall,
  submitted: BookingDraft,
): Promise<RouteResult> {
  // The form showed the questions, so empty `answers` decline the optional ones.
  const draft = { ...submitted, answers: submitted.answers ?? {} };
  const { name, phone, answers } = draft;
  if (name === undefined || phone === undefined) return startBooking(call, draft);
  if (call.context.actor.name !== null) return startBookingByName(call, draft, name);
  // Anyone can request a code with these details, so they change no record that exists.
  const result = await completeProfile(call.context, { name, phone }, { keepsStoredPhone: true });
  if (!result.ok) return result;
  const context = { ...call.context, actor: await refreshUserActor(call.context) };
  const dateOfBirth = z.iso.date().safeParse(answers.date_of_birth).data;
  // After a mismatch the link is still pending, so `startBooking` redirects to the question.
  if (dateOfBirth && (await hasPendingSelfLink(context)))
    await linkPeopleByBirthDate(context, dateOfBirth);
  return startBooking({ ...call, context }, draft);
}
