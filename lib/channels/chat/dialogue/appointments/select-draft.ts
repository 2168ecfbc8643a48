import { toCanonicalText } from "@/lib/shared/text/message/normalize-message";
import type { ChatRequest } from "../../parsing/chat-request";
import type { DraftState } from "./appointment-draft";
import { findByReference } from "./customer-records";
import type { DialogueContext } from "./dialogue-context";
import { createPersonQuestion } from "./draft-questions";
import { RESCHEDULE_VERB_PATTERN } from "./match-answer";
import { getRescheduleCriteria, hasCriteria, matchAppointments } from "./match-appointments";
import { hasDetails, mergeRequest } from "./merge-request";
import {
  askForAction,
  CORRECTION_PATTERN,
  hasTarget,
  listCandidates,
  OTHER_PATTERN,
  startBooking,
  startCancellation,
  startDraft,
  startReschedule,
} from "./start-draft";

/** "My appointment" is a stored one, whereas "it" can be the booking in progress. */
const STORED_APPOINTMENT_PATTERN =
  /\bre-?sched|\b(?:existing|current|old|other) (?:one|1|appointment)|\b(?:my|our) (?:\w+ )?(?:appointment|visit|booking)/;

/** A request for another service may be for another person, so it does not inherit a relative. */
function amendBooking(
  current: DraftState,
  request: ChatRequest,
  context: DialogueContext,
): DraftState {
  const { records } = context;
  const { serviceId, personId, newPersonName } = current.draft;
  const { novelty, serviceIds, person, text } = request;
  const isOtherService =
    serviceId !== undefined && serviceIds.length > 0 && !serviceIds.includes(serviceId);
  const isSeparateRequest =
    (novelty === "new" || novelty === "additional") &&
    isOtherService &&
    !CORRECTION_PATTERN.test(toCanonicalText(text));
  const merged = mergeRequest(current, request, records);
  if (!isSeparateRequest) return merged;
  const selfId = records.people.find(({ isSelf }) => isSelf)?.id;
  if (person) {
    const isSamePerson = person.kind === "known" && person.ids.includes(personId ?? selfId ?? "");
    return isSamePerson ? merged : startBooking(request, context);
  }
  const isForRelative = newPersonName !== undefined || (personId ?? selfId) !== selfId;
  return isForRelative && !/\b(?:s?he|her|him)\b/i.test(text)
    ? { ...merged, questions: [createPersonQuestion(records.people), ...merged.questions] }
    : merged;
}

function continueBooking(
  current: DraftState,
  request: ChatRequest,
  context: DialogueContext,
): DraftState {
  const criteria = getRescheduleCriteria(request);
  const isAboutStored =
    request.act === "reschedule" &&
    matchAppointments(criteria, context.records).length > 0 &&
    (STORED_APPOINTMENT_PATTERN.test(toCanonicalText(request.text)) ||
      criteria.calendar.length > 0 ||
      (hasCriteria(criteria) && hasTarget(request)) ||
      !hasDetails(request));
  if (!isAboutStored) return amendBooking(current, request, context);
  // "No, reschedule the one I have" corrects the action, and keeps the requested time.
  const { serviceId, when } = current.draft;
  const sameService = context.records.appointments.filter((each) => each.serviceId === serviceId);
  const isCorrection = sameService.length === 1 && !hasDetails(request);
  return isCorrection
    ? { draft: { action: "reschedule", reference: sameService[0]?.reference, when }, questions: [] }
    : startReschedule(request, context);
}

function continueReschedule(
  current: DraftState,
  request: ChatRequest,
  context: DialogueContext,
): DraftState {
  const { records } = context;
  const { reference, when } = current.draft;
  const criteria = getRescheduleCriteria(request);
  const appointment = findByReference(records, reference);
  const isSameAppointment = listCandidates(criteria, context).some((each) => each === appointment);
  const isNewBooking =
    request.novelty === "additional" ||
    (request.novelty === "new" && (hasCriteria(criteria) || !hasDetails(request)));
  if (isNewBooking) return startBooking(request, context);
  if (!isSameAppointment && (hasCriteria(criteria) || appointment))
    return startReschedule(request, context, { when });
  return mergeRequest(current, { ...request, person: undefined, serviceIds: [] }, records);
}

function continueCancellation(
  current: DraftState,
  request: ChatRequest,
  context: DialogueContext,
): DraftState | null {
  if (request.act === "reschedule" || request.novelty === "new" || request.novelty === "additional")
    return startDraft(request, context);
  if (!hasDetails(request) && !OTHER_PATTERN.test(toCanonicalText(request.text))) return null;
  const appointment = findByReference(context.records, current.draft.reference);
  const isNewTime = hasTarget(request) && matchAppointments(request, context.records).length === 0;
  if (
    hasTarget(request) &&
    RESCHEDULE_VERB_PATTERN.test(toCanonicalText(request.text)) &&
    (isNewTime || /\bto\b/i.test(request.text))
  )
    return startReschedule(request, context);
  return appointment && isNewTime
    ? askForAction(request, context, [appointment], ["reschedule", "cancel", "keep"])
    : startCancellation(request, context);
}

/**
 * Merges `request` into the current draft, or starts another if it is a different request. Returns
 * null if it says nothing about appointments.
 */
export function selectDraft(request: ChatRequest, context: DialogueContext): DraftState | null {
  const { current } = context;
  if (!current || request.act === "cancel" || request.act === "cancel_appointment")
    return startDraft(request, context);
  if (current.draft.action === "cancel") return continueCancellation(current, request, context);
  const isOtherAppointment = OTHER_PATTERN.test(toCanonicalText(request.text));
  const hasVerb = request.act === "book" || request.act === "reschedule";
  if (!hasDetails(request) && !hasVerb && !isOtherAppointment) return null;
  if (current.draft.action === "book") return continueBooking(current, request, context);
  if (current.draft.action === "reschedule") return continueReschedule(current, request, context);
  return request.novelty === undefined && request.act !== "reschedule"
    ? mergeRequest(current, request, context.records)
    : startDraft(request, context);
}
