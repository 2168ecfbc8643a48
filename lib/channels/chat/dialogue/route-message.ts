import type { InterpreterResult } from "@/lib/runtime/chat/interpreter";
import { isStandaloneTool, type Tool } from "@/lib/runtime/tools/tool";
import { hasValueAtPointer } from "@/lib/runtime/tools/validate-input";
import { hasVerificationAnswers } from "@/lib/shared/text/message/mask-message";
import type { ParsedMessage } from "../parsed-message";
import { findToolByHints } from "../parsing/match-names";
import type { ChatIntent } from "../parsing/parse-message";
import { getFlowAction } from "./appointments/dialogue-context";
import {
  hasBuiltInBookingTools,
  routeAppointmentRequest,
} from "./appointments/route-appointment-request";
import {
  CONFIRM_BUTTON_PROMPT,
  continuePendingFlow,
  mergeArguments,
  proposeResume,
} from "./continue-pending-flow";
import { extractArguments } from "./extract-arguments";
import {
  proposeInvocation,
  routeDispute,
  routeIfVerified,
  routePlanSelection,
  routeVerification,
} from "./route-billing";
import { proposeNoAnswer, routeBusinessQuestion } from "./route-business-question";
import { routeIntakeAnswer } from "./route-intake-answer";
import { routePayment } from "./route-payment";
import { isCallbackNumber, routeStaffRequest } from "./route-staff-request";
import { routeUrgentRequest } from "./route-urgent-request";

type RoutingResult = InterpreterResult | null;

const NEXT_ACTION_PROMPT = "What would you like to do?";

function proposeReply(text: string): InterpreterResult {
  return { proposal: { kind: "say" }, say: text };
}

function proposeDetour(tool: string, input = {}): InterpreterResult {
  return { proposal: { kind: "invoke", tool, arguments: input, isDetour: true } };
}

async function startToolFlow(toolId: string, parsed: ParsedMessage): Promise<RoutingResult> {
  const tool = parsed.session.tools.get(toolId);
  return tool ? proposeInvocation(toolId, await extractArguments(tool, parsed)) : null;
}

function routeSmallTalk({ analysis, session }: ParsedMessage): InterpreterResult {
  const text = { hello: "Hello.", thanks: "You're welcome.", bye: "Goodbye, and take care." }[
    analysis.smallTalkKind ?? "thanks"
  ];
  if (session.pending) return proposeResume(text);
  return proposeReply(analysis.smallTalkKind === "hello" ? `${text} ${NEXT_ACTION_PROMPT}` : text);
}

function proposeReplyKeepingFlow({ session }: ParsedMessage, text: string): InterpreterResult {
  return session.pending ? proposeResume(text) : proposeReply(text);
}

function proposeStaffReferral(parsed: ParsedMessage, reason: string): InterpreterResult {
  const { phone } = parsed.business;
  return proposeReplyKeepingFlow(
    parsed,
    `${reason} You can ${phone ? `call us on ${phone}, or ` : ""}ask for a callback.`,
  );
}

/** The handler of each intent, for a message that does not continue the pending flow. */
const INTENT_HANDLERS = {
  emergency: ({ business }) => proposeReply(business.emergencyMessage),
  affirm: ({ session: { pending } }) =>
    pending
      ? proposeResume(
          pending.prompt.status === "needs_confirmation" ? CONFIRM_BUTTON_PROMPT : undefined,
        )
      : proposeReply(NEXT_ACTION_PROMPT),
  deny: ({ session }) =>
    session.pending
      ? proposeResume(`Tell me what to change, or say "start over".`)
      : proposeReply("All right."),
  smalltalk: routeSmallTalk,
  start_over: () => ({ proposal: { kind: "cancel" } }),
  cancel(parsed) {
    const { pending } = parsed.session;
    if (pending?.toolId === "cancel_appointment") return proposeResume(CONFIRM_BUTTON_PROMPT);
    return pending ? { proposal: { kind: "cancel" } } : startToolFlow("cancel_appointment", parsed);
  },
  cancel_appointment: (parsed) => startToolFlow("cancel_appointment", parsed),
  cancel_plan: (parsed) =>
    parsed.session.pending?.toolId === "record_agreement"
      ? { proposal: { kind: "cancel" } }
      : proposeStaffReferral(parsed, "Only our staff can change or end a payment plan."),
  policy: proposeNoAnswer,
  book: (parsed) => startToolFlow("book", parsed),
  reschedule: (parsed) => startToolFlow("reschedule", parsed),
  my_appointments: () => proposeDetour("my_appointments"),
  business_info: () => proposeDetour("business_info"),
  services: () => proposeDetour("search_services", { q: "" }),
  billing: async (parsed) =>
    (await routePlanSelection(parsed)) ?? routeIfVerified(parsed, proposeDetour("account_summary")),
  dispute: routeDispute,
  hardship: (parsed) =>
    routeIfVerified(parsed, proposeInvocation("request_hardship", { reason: parsed.masked })),
  stop_contact: () => proposeInvocation("stop_contact"),
  person: routeStaffRequest,
  inform: routeEntitiesWithoutIntent,
  unknown: routeEntitiesWithoutIntent,
} satisfies Record<ChatIntent, (parsed: ParsedMessage) => RoutingResult | Promise<RoutingResult>>;

/** After an input error, retries the tool if the message supplies a value for an invalid input. */
async function retryWithCorrectedInput(parsed: ParsedMessage): Promise<RoutingResult> {
  const { last, tools } = parsed.session;
  const { retry, problems } = (last?.status === "error" ? last.error.details : undefined) ?? {};
  const tool = retry && problems && tools.get(retry.tool);
  const changes = tool ? await extractArguments(tool, parsed) : {};
  const isCorrection = problems?.some(({ pointer }) => hasValueAtPointer(changes, pointer));
  return retry && isCorrection
    ? proposeInvocation(retry.tool, mergeArguments(retry.arguments, changes))
    : null;
}

/** Payment terms select a plan. With no pending flow, a date or time starts a tool file's booking. */
async function routeEntitiesWithoutIntent(parsed: ParsedMessage): Promise<RoutingResult> {
  const plan = (await retryWithCorrectedInput(parsed)) ?? (await routePlanSelection(parsed));
  if (plan || parsed.session.pending || hasBuiltInBookingTools(parsed.session)) return plan;
  const booking = await startToolFlow("book", parsed);
  const input = booking?.proposal.kind === "invoke" ? booking.proposal.arguments : {};
  return (input.date ?? input.time ?? input.service) === undefined ? null : booking;
}

/** Whether a message with this intent can be an answer to `pending`, or a correction of it. */
function canContinuePendingFlow(
  act: ChatIntent,
  pending: Tool,
  hintedTool: Tool | undefined,
): boolean {
  if (hintedTool) return hintedTool === pending;
  if (act === "inform" || act === "unknown") return true;
  if (act === "billing") return pending.id === "record_agreement";
  // During an unconfirmed booking, "Move it to Friday" amends that booking.
  const isBooking = pending.id === "book" || pending.id === "reschedule";
  return isBooking ? act === "book" || act === "reschedule" : act === pending.id;
}

/** Rule-based routing. Returns null if no rule matches. */
export async function routeMessage(parsed: ParsedMessage): Promise<RoutingResult> {
  const { message, analysis, session } = parsed;
  const { pending } = session;
  if (analysis.act === "emergency") {
    const urgentPreview = parsed.request.isUrgent
      ? await routeUrgentRequest(parsed, routeMessage)
      : null;
    return urgentPreview ?? INTENT_HANDLERS.emergency(parsed);
  }
  const intakeAnswer = routeIntakeAnswer(parsed);
  if (intakeAnswer) return intakeAnswer;
  if (hasVerificationAnswers(message, pending?.toolId ?? null)) return routeVerification(parsed);
  const urgentResult = await routeUrgentRequest(parsed, routeMessage);
  if (urgentResult) return urgentResult;
  if (isCallbackNumber(parsed)) return routeStaffRequest(parsed);
  const businessAnswer = routeBusinessQuestion(parsed);
  if (businessAnswer) return businessAnswer;

  const hintedTool = findToolByHints(
    message,
    [...session.tools.values()].filter((tool) => isStandaloneTool(tool) && session.isOffered(tool)),
  );
  const paymentResult = routePayment(parsed);
  const isAppointmentCandidate = !hintedTool && !paymentResult && hasBuiltInBookingTools(session);
  const appointmentResult = isAppointmentCandidate ? await routeAppointmentRequest(parsed) : null;
  if (appointmentResult) return appointmentResult;

  const pendingTool = pending && session.tools.get(pending.toolId);
  const isGenericFlow = !getFlowAction(pending?.toolId) || !hasBuiltInBookingTools(session);
  if (
    pending &&
    pendingTool &&
    isGenericFlow &&
    canContinuePendingFlow(analysis.act, pendingTool, hintedTool)
  ) {
    const answer = await continuePendingFlow(pending, pendingTool, parsed);
    if (answer) return answer;
    const isSameRequest = hintedTool !== undefined || analysis.act === pendingTool.id;
    if (isSameRequest || analysis.partOfDay)
      return proposeResume(
        pending.prompt.status === "needs_confirmation" ? CONFIRM_BUTTON_PROMPT : undefined,
      );
  }
  // "Cancel my loan car" must not invoke the tool that books one.
  const isCancellation =
    analysis.act === "cancel" ||
    analysis.act === "cancel_appointment" ||
    analysis.act === "start_over";
  if (hintedTool && (!isCancellation || (hintedTool.kind !== "read" && hintedTool.isDestructive)))
    return startToolFlow(hintedTool.id, parsed);
  return paymentResult ?? INTENT_HANDLERS[analysis.act](parsed);
}
