import {
  ANY_PROVIDER,
  getBookableDateRange,
  listAvailableSlots,
  resolveSlotSearch,
  type SlotSearchInput,
} from "@/lib/features/booking";
import type { InterpreterContext, InterpreterResult } from "@/lib/runtime/chat/interpreter";
import type { JsonObject } from "@/lib/shared/json";
import { addDays, getWeekday } from "@/lib/shared/time/calendar-date";
import { formatDate, formatDateWithoutYear } from "@/lib/shared/time/format-time";
import { proposeInvocation } from "../route-billing";
import type {
  AppointmentDraft,
  DraftQuestion,
  DraftState,
  SlotPreference,
} from "./appointment-draft";
import { findByReference, type CustomerRecords } from "./customer-records";
import {
  getFlowAction,
  TOOL_IDS_BY_ACTION,
  toFlowIdentity,
  type DialogueContext,
} from "./dialogue-context";
import {
  createAppointmentQuestion,
  createDateQuestion,
  createNoMatchQuestion,
  createProviderQuestion,
  createServiceQuestion,
  joinSentences,
  listDraftProviders,
} from "./draft-questions";
import { planSlotSearch, toTimeArguments, type SlotLister } from "./plan-slot-search";
import {
  hasDatePreference,
  hasTimePreference,
  matchesDate,
  NO_DATE,
  resolveOffsets,
} from "./slot-preference";

/** Most searches end within this many days, so the rest of the horizon is loaded only if needed. */
const FIRST_SEARCH_DAYS = 9;

/** These questions doubt a few words. Any other one, or another action, supersedes the preview. */
const TOPICS_KEEPING_FLOW: DraftQuestion["topic"][] = ["proceed", "when"];

export function askQuestion(
  { pending }: InterpreterContext,
  state: DraftState,
  preface?: string,
): InterpreterResult {
  const [question] = state.questions;
  const say = joinSentences(preface, question?.text);
  const flowAction = getFlowAction(pending?.toolId);
  const endsFlow =
    flowAction !== undefined &&
    (flowAction !== state.draft.action ||
      !TOPICS_KEEPING_FLOW.some((topic) => topic === question?.topic));
  return {
    proposal: endsFlow ? { kind: "cancel", message: say } : { kind: "say" },
    say,
    quickReplies: question?.answers.map(({ label }) => label),
    memory: { question: { ...state, flow: endsFlow ? null : toFlowIdentity(pending) } },
    isUnsure: question?.topic === "proceed",
  };
}

export function endDraft(): InterpreterResult {
  return { proposal: { kind: "cancel", message: "All right, nothing has changed." } };
}

function createSlotLister({ context }: InterpreterContext, input: SlotSearchInput): SlotLister {
  return async (range, isEnough) => {
    const search = await resolveSlotSearch(context, input);
    // The tool reports the same failure.
    if (!search.ok) return [];
    const bookable = await getBookableDateRange(context, search.data);
    const from = range.from && range.from > bookable.from ? range.from : bookable.from;
    const to = range.to ?? bookable.to;
    const firstEnd = addDays(from, FIRST_SEARCH_DAYS);
    if (isEnough && firstEnd < to) {
      const slots = await listAvailableSlots(context, search.data, { from, to: firstEnd });
      if (slots.some(isEnough)) return slots;
    }
    return listAvailableSlots(context, search.data, { from, to });
  };
}

/** Fills in what the appointment, or the lack of alternatives, implies. */
function completeDraft(
  draft: AppointmentDraft,
  { records, focus }: DialogueContext,
): AppointmentDraft {
  const when = draft.when ?? {};
  if (draft.action === "book") {
    const onlyServiceId = records.services.length === 1 ? records.services[0]?.id : undefined;
    const serviceId = draft.serviceId ?? onlyServiceId;
    // "One for Emma at the same time" also means the same day.
    const isBesideFocus = focus && when.offsetMinutes !== undefined && !hasDatePreference(when);
    const dated = isBesideFocus ? { ...when, dates: [focus.date] } : when;
    return { ...draft, serviceId, when: resolveOffsets(dated, focus ?? {}) };
  }
  const [onlyCandidate, ...others] = draft.candidateReferences ?? [];
  const reference = draft.reference ?? (others.length === 0 ? onlyCandidate : undefined);
  const appointment = findByReference(records, reference);
  if (!appointment) return { ...draft, reference: undefined };

  const resolved = resolveOffsets(when, appointment);
  const isProviderChange = (draft.providerId ?? appointment.providerId) !== appointment.providerId;
  const keepsDate =
    !hasDatePreference(resolved) &&
    matchesDate(appointment.date, resolved) &&
    (hasTimePreference(resolved) || isProviderChange);
  const keptSlot: SlotPreference = {
    dates: [appointment.date],
    ...(!hasTimePreference(resolved) && { time: appointment.time }),
  };
  const { serviceId } = appointment;
  return { ...draft, reference, serviceId, when: { ...resolved, ...(keepsDate && keptSlot) } };
}

/** For an appointment in a later week, "Friday" is the coming one or the one in that week. */
function findWeekQuestion(
  draft: AppointmentDraft,
  records: CustomerRecords,
): DraftQuestion | undefined {
  const appointment = findByReference(records, draft.reference);
  const [date, ...alternatives] = draft.when?.dates ?? [];
  if (!draft.isWeekImplied || !appointment || !date || alternatives.length > 0) return undefined;
  const dateInWeek = addDays(appointment.date, getWeekday(date) - getWeekday(appointment.date));
  if (dateInWeek <= date) return undefined;
  const text = `Do you mean ${formatDateWithoutYear(date)} or ${formatDateWithoutYear(dateInWeek)}?`;
  return createDateQuestion(text, [date, dateInWeek]);
}

/** Returns the question about the first gap or contradiction that the tool would not ask about. */
function findDraftQuestion(
  draft: AppointmentDraft,
  records: CustomerRecords,
): DraftQuestion | undefined {
  const { action, reference, candidateReferences, providerId = ANY_PROVIDER, when = {} } = draft;
  if ((action === "reschedule" || action === "cancel") && reference === undefined) {
    const candidates = records.appointments.filter(
      (appointment) => candidateReferences?.includes(appointment.reference) ?? true,
    );
    return candidates.length === 0
      ? createNoMatchQuestion(action, records)
      : createAppointmentQuestion(`Which appointment would you like to ${action}?`, candidates);
  }
  if (action === "cancel") return undefined;
  const providers = listDraftProviders(draft, records);
  if (providerId !== ANY_PROVIDER && providers.every(({ id }) => id !== providerId))
    return createProviderQuestion(providers, "That provider doesn't offer this service.");
  const pastDate = when.dates?.findLast((date) => date < records.today);
  if (pastDate !== undefined && when.dates?.length === 1) {
    const text = `${formatDate(pastDate)} has passed. What day would suit you?`;
    const changes = { when: { ...NO_DATE, isEarliest: true } };
    return {
      ...createDateQuestion(text, []),
      answers: [{ label: "As soon as possible", changes }],
    };
  }
  const weekQuestion = action === "reschedule" && findWeekQuestion(draft, records);
  if (weekQuestion) return weekQuestion;
  // A search over several days needs the service's length.
  const needsSearch = hasDatePreference(when) && when.dates?.length !== 1;
  return draft.serviceId === undefined && needsSearch && records.services.length > 0
    ? createServiceQuestion(records.services)
    : undefined;
}

function invokeTool(
  draft: AppointmentDraft,
  toolId: string,
  input: JsonObject,
  offeredDates: string[] = [],
): InterpreterResult {
  const result = proposeInvocation(toolId, input);
  const flowArguments = result.proposal.kind === "invoke" ? result.proposal.arguments : {};
  const flow = { toolId, arguments: flowArguments };
  return {
    ...result,
    quickReplies: offeredDates.length > 0 ? offeredDates.map(formatDateWithoutYear) : undefined,
    followUpMessages: draft.followUpMessages,
    memory: { draft: { draft, questions: [], offeredDates, flow } },
  };
}

/** A `book` flow's `phone` and intake `answers` last while they apply to the same attendee and service. */
function getRetainedArguments(
  { pending }: InterpreterContext,
  { current }: DialogueContext,
  draft: AppointmentDraft,
): JsonObject {
  const previous = current?.draft;
  if (pending?.toolId !== "book" || previous?.action !== "book") return {};
  const isSameAttendee =
    previous.personId === draft.personId && previous.newPersonName === draft.newPersonName;
  const { phone, answers } = pending.arguments;
  return isSameAttendee
    ? { phone, ...(previous.serviceId === draft.serviceId && { answers }) }
    : {};
}

/** Asks the draft's first open question or, with none, invokes its tool. */
export async function proposeDraft(
  session: InterpreterContext,
  context: DialogueContext,
  state: DraftState,
): Promise<InterpreterResult> {
  const { action } = state.draft;
  if (action === "keep") return endDraft();
  if (action === undefined || state.questions.length > 0) return askQuestion(session, state);
  const draft = completeDraft(state.draft, context);
  const question = findDraftQuestion(draft, context.records);
  const isChoiceOfAll = draft.candidateReferences?.length === context.records.appointments.length;
  if (action === "cancel" && question?.topic === "appointment" && isChoiceOfAll) {
    // The tool's own selection has the same options, in the same order.
    const flow = { toolId: TOOL_IDS_BY_ACTION.cancel, arguments: {} };
    return {
      ...proposeInvocation(flow.toolId),
      memory: { question: { draft, questions: [question], flow } },
    };
  }
  if (question) return askQuestion(session, { draft, questions: [question] });

  const toolId = TOOL_IDS_BY_ACTION[action];
  const { reference: appointment, providerId: provider, when = {} } = draft;
  if (action === "cancel") return invokeTool(draft, toolId, { appointment });
  const attendee = { person: draft.personId, name: draft.newPersonName };
  const search =
    action === "book"
      ? { service: draft.serviceId, provider, ...attendee }
      : { appointment, provider };
  const extras = action === "book" && {
    ...getRetainedArguments(session, context, draft),
    notes: draft.notes,
  };
  // Without a service the tool asks for one, and only then lists times.
  const { input, dates, say } =
    draft.serviceId === undefined && when.dates
      ? { input: { date: when.dates[0], ...toTimeArguments(when) }, dates: [], say: undefined }
      : await planSlotSearch(
          when,
          createSlotLister(session, {
            ...search,
            ...(action === "book" &&
              attendee.name === undefined && { person: draft.personId ?? "me" }),
          }),
          findByReference(context.records, appointment),
        );
  const shownDates = input.date === undefined ? undefined : [input.date];
  const offered = {
    ...draft,
    when: { ...when, dates: shownDates, isEarliest: undefined, isEarlier: undefined },
  };
  return { ...invokeTool(offered, toolId, { ...extras, ...search, ...input }, dates), say };
}
