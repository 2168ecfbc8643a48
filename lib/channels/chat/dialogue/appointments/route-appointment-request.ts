import type { InterpreterContext, InterpreterResult } from "@/lib/runtime/chat/interpreter";
import { parseClockTime } from "@/lib/shared/text/message/parse-time";
import type { ParsedMessage } from "../../parsed-message";
import type { ChatRequest } from "../../parsing/chat-request";
import type { ChatIntent } from "../../parsing/message-analysis";
import { proposeResume } from "../continue-pending-flow";
import { answerAppointmentQuestion } from "./answer-appointment-question";
import { applyAnswer } from "./apply-answer";
import { applyDraftChanges, type AppointmentMemory, type DraftState } from "./appointment-draft";
import { contextualizeRequest, convertNumberToTime } from "./contextualize-request";
import { findByReference, toCustomerRecords } from "./customer-records";
import {
  getCurrentDraft,
  getFlowAction,
  getFocusReference,
  getSelectedTime,
  TOOL_IDS_BY_ACTION,
  type DialogueContext,
} from "./dialogue-context";
import { createDateQuestion } from "./draft-questions";
import { findExactAnswer, matchPosition } from "./match-answer";
import { hasDetails } from "./merge-request";
import { askQuestion, proposeDraft } from "./propose-draft";
import { routeWithdrawal } from "./route-withdrawal";
import { selectDraft } from "./select-draft";
import { resolveOffsets } from "./slot-preference";

/** The intents that can start or amend a draft. */
const DRAFT_INTENTS: ChatIntent[] = [
  "book",
  "reschedule",
  "cancel",
  "cancel_appointment",
  "inform",
  "unknown",
];
/** These can also answer a question, as "yes", "never mind" and "my appointment on Friday" do. */
const ANSWER_INTENTS: ChatIntent[] = [
  ...DRAFT_INTENTS,
  "affirm",
  "deny",
  "my_appointments",
  "services",
];

function listOptions({ pending }: InterpreterContext): { id: string; label: string }[] {
  return pending?.prompt.status === "needs_selection" ? pending.prompt.selection.options : [];
}

/** Resolves "earlier" and "a week later" against what the pending flow shows, and keeps its time. */
function anchorToPendingFlow(
  state: DraftState,
  request: ChatRequest,
  session: InterpreterContext,
  { current }: DialogueContext,
): DraftState {
  const { draft } = state;
  const date = current?.draft.when?.dates?.[0];
  const isSameFlow =
    getFlowAction(session.pending?.toolId) === draft.action &&
    current?.draft.reference === draft.reference;
  if (!isSameFlow || date === undefined) return state;
  const when = draft.when ?? {};
  const selectedTime = getSelectedTime(session);
  // For a reschedule, "the same time" and "the same day" are the appointment's.
  const isSameSlotRequest =
    (when.offsetMinutes ?? when.offsetDays) === 0 && !when.offsetDays && !when.offsetMonths;
  const isDateUnchanged = when.dates?.[0] === date;
  if (
    draft.action === "reschedule" &&
    isSameSlotRequest &&
    (selectedTime === undefined || isDateUnchanged)
  )
    return state;
  const listedLabel =
    when.direction && listOptions(session).at(when.direction === "before" ? 0 : -1)?.label;
  const time =
    selectedTime ?? (listedLabel ? parseClockTime(listedLabel.toLowerCase()) : undefined);
  if (time === undefined && (when.offsetMinutes ?? when.direction) !== undefined) return state;
  const keptTime = request.calendar.length === 0 &&
    selectedTime !== undefined && { time: selectedTime };
  return {
    ...state,
    draft: { ...draft, when: { ...resolveOffsets(when, { date, time }), ...keptTime } },
  };
}

function routeQuestion(
  request: ChatRequest,
  { session, business }: ParsedMessage,
  context: DialogueContext,
): InterpreterResult | undefined {
  const answer = answerAppointmentQuestion(request, context, business.currency);
  if (!answer) return undefined;
  const proposal = { kind: session.pending ? "resume" : "say" } as const;
  const { text, reference } = answer;
  const shown = reference === undefined ? undefined : { reference };
  return { proposal, say: text, memory: shown && { shown } };
}

/** Selects by position from the flow's list, or from the days that are offered as buttons. */
function selectOfferedDate(
  request: ChatRequest,
  session: InterpreterContext,
  { current }: DialogueContext,
  memory: AppointmentMemory | undefined,
): DraftState | undefined {
  if (!current || session.pending?.prompt.status !== "needs_input") return undefined;
  const question = createDateQuestion("", memory?.offeredDates ?? []);
  const changes = hasDetails(request) ? undefined : matchPosition(question, request)?.changes;
  return changes && { ...current, draft: applyDraftChanges(current.draft, changes) };
}

function chooseByPosition(
  { ordinal }: ChatRequest,
  session: InterpreterContext,
): InterpreterResult | undefined {
  const options = listOptions(session);
  if (!ordinal || options.length === 0) return undefined;
  const option = options.at(ordinal > 0 ? ordinal - 1 : ordinal);
  return option
    ? { proposal: { kind: "choose", choice: option.id } }
    : proposeResume(`There are ${options.length} to choose from.`);
}

export function hasBuiltInBookingTools({ tools }: InterpreterContext): boolean {
  return Object.values(TOOL_IDS_BY_ACTION).every((id) => tools.get(id)?.isBuiltIn);
}

/** The policy for one request. Returns null if it is not about appointments. */
export async function routeAppointmentRequest(
  parsed: ParsedMessage,
): Promise<InterpreterResult | null> {
  const { session, business } = parsed;
  const memory = parsed.memory.question ?? parsed.memory.draft;
  const records = toCustomerRecords(parsed.customer, session.context.now, business.timeZone);
  const current = getCurrentDraft(session, memory, records);
  const context = { records, current, focus: findByReference(records, getFocusReference(parsed)) };
  const [question] = current?.questions ?? [];
  // A number that is no position in the question's answers can still be a time.
  const request = question
    ? matchPosition(question, parsed.request)
      ? parsed.request
      : convertNumberToTime(parsed.request, session, context)
    : contextualizeRequest(parsed.request, session, context);
  const { act } = request;

  const isButton = question !== undefined && findExactAnswer(question, request.text) !== undefined;
  const questionResult = isButton ? undefined : routeQuestion(request, parsed, context);
  const mayAnswer =
    isButton || (ANSWER_INTENTS.includes(act) && !(questionResult && request.question));
  const answered = current && mayAnswer ? applyAnswer(current, request, records) : undefined;
  if (answered) return proposeDraft(session, context, answered);
  const immediateResult = questionResult ?? routeWithdrawal(request, session, context);
  if (immediateResult) return immediateResult;

  // The values in a message belong to a pending flow of another kind, unless it has its own verb.
  const isValueOnly = act === "inform" || act === "unknown";
  const isPlanTerm = (request.payments ?? request.amount ?? request.frequency) !== undefined;
  if (isValueOnly && (isPlanTerm || (!current && session.pending))) return null;
  const isDraftIntent =
    DRAFT_INTENTS.includes(act) ||
    (current !== undefined && ["affirm", "deny"].includes(act) && hasDetails(request));
  if (isDraftIntent) {
    const hasOnlyPosition = !hasDetails({
      ...request,
      calendar: request.calendar.filter((each) => !each.isEarliest),
    });
    const choice =
      current && !question && hasOnlyPosition ? chooseByPosition(request, session) : undefined;
    if (choice) return choice;
    const state =
      (question ? undefined : selectOfferedDate(request, session, context, memory)) ??
      selectDraft(request, context);
    if (state)
      return proposeDraft(session, context, anchorToPendingFlow(state, request, session, context));
  }
  const isFailedAnswer = isValueOnly || act === "affirm" || act === "deny";
  return current && question && isFailedAnswer
    ? { ...askQuestion(session, current, "Sorry, I didn't catch that."), isUnsure: isValueOnly }
    : null;
}
