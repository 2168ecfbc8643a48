import type { InterpreterContext, InterpreterResult } from "@/lib/runtime/chat/interpreter";
import { toCanonicalText } from "@/lib/shared/text/message/normalize-message";
import type { ChatRequest } from "../../parsing/chat-request";
import { CONFIRM_BUTTON_PROMPT, proposeResume } from "../continue-pending-flow";
import type { AppointmentDraft, DraftState } from "./appointment-draft";
import {
  findByReference,
  formatAppointment,
  type CustomerRecords,
  type UpcomingAppointment,
} from "./customer-records";
import type { DialogueContext } from "./dialogue-context";
import { createActionQuestion, createAppointmentQuestion } from "./draft-questions";
import { hasCriteria, matchAppointments, matchesExpression } from "./match-appointments";
import { hasDetails } from "./merge-request";
import { askQuestion, endDraft } from "./propose-draft";

const DROP_VERB_PATTERN = /\b(?:never ?mind|nvm|forget|scratch|scrap|skip|drop)\b/;
const KEEP_VERB_PATTERN =
  /(?<!\b(?:dont|cant|not) )\b(?:keep|leave|stick|stay)\b(?!.*\b(?:but|same)\b)/;

/** "No, keep Tuesday" names the appointment's present slot. */
function isKeepingAppointment(
  { text, calendar, providerIds }: ChatRequest,
  appointment: UpcomingAppointment | undefined,
): boolean {
  return (
    appointment !== undefined &&
    calendar.length > 0 &&
    providerIds.length === 0 &&
    calendar.every((expression) => matchesExpression(appointment, expression)) &&
    KEEP_VERB_PATTERN.test(toCanonicalText(text))
  );
}

/** "Never mind the filling" and "cancel the filling" name the booking in progress, if none is stored. */
function isDroppingBooking(
  request: ChatRequest,
  draft: AppointmentDraft,
  records: CustomerRecords,
): boolean {
  const { act, serviceIds, person, calendar } = request;
  const ids = [...serviceIds, ...(person?.kind === "known" ? person.ids : [])];
  const namesDraft =
    ids.length > 0 && ids.every((id) => id === draft.serviceId || id === draft.personId);
  if (draft.action !== "book" || !namesDraft || calendar.some(({ role }) => role === "target"))
    return false;
  return act === "cancel_appointment"
    ? matchAppointments(request, records).length === 0
    : DROP_VERB_PATTERN.test(toCanonicalText(request.text));
}

/** "Cancel it" can mean the request in progress or one of the `candidates` that it is about. */
function askWhatToCancel(candidates: UpcomingAppointment[]): DraftState | undefined {
  const [appointment, ...others] = candidates;
  if (!appointment) return undefined;
  if (others.length > 0) {
    const question = createAppointmentQuestion(
      "Which appointment would you like to cancel?",
      candidates,
    );
    const answers = [...question.answers, ...createActionQuestion("", ["keep"]).answers];
    return {
      draft: {
        action: "cancel",
        candidateReferences: candidates.map(({ reference }) => reference),
      },
      questions: [{ ...question, answers }],
    };
  }
  const text = `Would you like to cancel ${formatAppointment(appointment)}, or leave it as it is?`;
  return {
    draft: { reference: appointment.reference },
    questions: [createActionQuestion(text, ["cancel", "keep"])],
  };
}

/** Handles "keep it", "no" and "cancel", which end the request in progress. */
export function routeWithdrawal(
  request: ChatRequest,
  session: InterpreterContext,
  { current, records }: DialogueContext,
): InterpreterResult | undefined {
  const { act, isKeep, novelty } = request;
  const hasNewTarget = request.calendar.some(({ role }) => role === "target") && act !== "deny";
  if (!current)
    return isKeep && !session.pending && !hasNewTarget && act !== "book" ? endDraft() : undefined;
  const { action, reference } = current.draft;
  if (
    (isKeep && action !== "book") ||
    isKeepingAppointment(request, findByReference(records, reference))
  )
    return endDraft();
  if (act === "deny" && action === "cancel" && !hasDetails(request)) return endDraft();
  if (act === "start_over") return { proposal: { kind: "cancel" } };
  if (isDroppingBooking(request, current.draft, records)) return endDraft();
  const isBareCancel = act === "cancel" && !hasCriteria(request);
  if (!isBareCancel) return undefined;
  if (action === "cancel") {
    return current.questions.length > 0
      ? askQuestion(session, current)
      : proposeResume(CONFIRM_BUTTON_PROMPT);
  }
  const candidateReferences = action === "book" ? [] : (current.draft.candidateReferences ?? []);
  const references = reference === undefined ? candidateReferences : [reference];
  const state =
    novelty === "existing" || /\bit\b/i.test(request.text)
      ? askWhatToCancel(references.flatMap((each) => findByReference(records, each) ?? []))
      : undefined;
  return state ? askQuestion(session, state) : { proposal: { kind: "cancel" } };
}
