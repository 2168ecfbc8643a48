import { ANY_PROVIDER } from "@/lib/features/booking";
import type { ChatRequest } from "../../parsing/chat-request";
import {
  applyDraftChanges,
  type AppointmentDraft,
  type DraftQuestion,
  type DraftState,
} from "./appointment-draft";
import type { CustomerRecords } from "./customer-records";
import {
  createNameQuestion,
  createPersonQuestion,
  createProblemQuestion,
  createProviderQuestion,
  createServiceQuestion,
  listDraftProviders,
} from "./draft-questions";
import { THIRD_PERSON_PATTERN } from "./match-appointments";
import { hasDatePreference, mergeSlotPreference } from "./slot-preference";

/** "An earlier appointment" can be on any day, whereas "an earlier time" is on the same one. */
const EARLIER_DAY_PATTERN = /\bsooner\b|\ban earlier (?!time|slot|hour)\w|\bearlier da(?:y|te)/i;
const EXPLICIT_WEEK_PATTERN = /\b(?:this|next|coming|earlier|sooner|up|forward)\b/i;

/** One part of a request gives either values for the draft or a question. */
type PartResolution = { changes?: AppointmentDraft; question?: DraftQuestion };

export function hasDetails(request: ChatRequest): boolean {
  const { calendar, serviceIds, providerIds, excludedIds, problems } = request;
  return (
    [calendar, serviceIds, providerIds, excludedIds].some(({ length }) => length > 0) ||
    (request.person ?? request.isAnyProvider) !== undefined ||
    problems.some(({ kind }) => kind !== "unknown_words" && kind !== "unresolved_negation")
  );
}

function resolvePerson(
  { person, excludedIds, text }: ChatRequest,
  draft: AppointmentDraft,
  records: CustomerRecords,
): PartResolution {
  const { people } = records;
  if (!person) {
    const currentId = draft.personId ?? people.find(({ isSelf }) => isSelf)?.id ?? "";
    const others = people.filter(({ id }) => id !== currentId);
    const isUnresolvedPronoun =
      (draft.personId ?? draft.newPersonName) === undefined && THIRD_PERSON_PATTERN.test(text);
    return excludedIds.includes(currentId) || isUnresolvedPronoun
      ? { question: createPersonQuestion(others) }
      : {};
  }
  if (person.kind === "relative")
    return { question: createPersonQuestion(people.filter(({ isSelf }) => !isSelf)) };
  if (person.kind === "new") {
    return person.name.includes(" ")
      ? { changes: { newPersonName: person.name } }
      : { question: createNameQuestion(records, person.name) };
  }
  if (draft.personId !== undefined && person.ids.includes(draft.personId)) return {};
  return person.ids.length === 1
    ? { changes: { personId: person.ids[0] } }
    : { question: createPersonQuestion(people.filter(({ id }) => person.ids.includes(id))) };
}

function resolveService(
  { serviceIds, excludedIds }: ChatRequest,
  { serviceId = "" }: AppointmentDraft,
  { services }: CustomerRecords,
): PartResolution {
  if (serviceIds.length === 1) return { changes: { serviceId: serviceIds[0] } };
  if (serviceIds.length > 1)
    return {
      question: createServiceQuestion(services.filter(({ id }) => serviceIds.includes(id))),
    };
  return excludedIds.includes(serviceId)
    ? { question: createServiceQuestion(services.filter(({ id }) => id !== serviceId)) }
    : {};
}

function resolveProvider(
  { providerIds, excludedIds, isAnyProvider }: ChatRequest,
  draft: AppointmentDraft,
  records: CustomerRecords,
): PartResolution {
  if (providerIds.length === 1) return { changes: { providerId: providerIds[0] } };
  const providers = listDraftProviders(draft, records);
  const allowed = providers.filter(
    ({ id }) => !excludedIds.includes(id) && (providerIds.length === 0 || providerIds.includes(id)),
  );
  if (allowed.length === providers.length)
    return isAnyProvider || providerIds.length > 1 ? { changes: { providerId: ANY_PROVIDER } } : {};
  return allowed.length === 1
    ? { changes: { providerId: allowed[0]?.id } }
    : { question: createProviderQuestion(allowed) };
}

/** The topics of the questions that `request` answers by supplying a value. */
function listSuppliedTopics(request: ChatRequest): Set<DraftQuestion["topic"]> {
  const { person, serviceIds, providerIds, isAnyProvider, calendar } = request;
  return new Set([
    ...(person ? (["person", "name"] as const) : []),
    ...(serviceIds.length > 0 ? (["service"] as const) : []),
    ...(providerIds.length > 0 || isAnyProvider ? (["provider"] as const) : []),
    ...(calendar.length > 0 ? (["when"] as const) : []),
    ...(hasDetails(request) ? (["proceed"] as const) : []),
  ]);
}

function mergeCalendar(draft: AppointmentDraft, { calendar, text }: ChatRequest): AppointmentDraft {
  const when = mergeSlotPreference(draft.when ?? {}, calendar);
  const isAnyEarlierDay =
    (when.direction === "before" || calendar.length === 0) &&
    when.offsetDays === undefined &&
    !hasDatePreference(when) &&
    EARLIER_DAY_PATTERN.test(text);
  if (isAnyEarlierDay)
    return { when: { ...when, direction: undefined, isEarliest: true, isEarlier: true } };
  const target = calendar.find(({ role, date }) => role === "target" && date !== undefined);
  if (!target) return { when };
  const isWeekImplied =
    target.weekday !== undefined &&
    when.fromDate === undefined &&
    draft.when?.dates === undefined &&
    !EXPLICIT_WEEK_PATTERN.test(text);
  return { when, isWeekImplied };
}

/** Adds what `request` says to the draft, and a question for each part that has no single meaning. */
export function mergeRequest(
  state: DraftState,
  request: ChatRequest,
  records: CustomerRecords,
): DraftState {
  let draft: AppointmentDraft = {
    ...state.draft,
    notes: request.reason ?? state.draft.notes,
    ...mergeCalendar(state.draft, request),
  };
  const added: DraftQuestion[] = [];
  for (const resolvePart of [resolvePerson, resolveService, resolveProvider]) {
    const { changes = {}, question } = resolvePart(request, draft, records);
    draft = applyDraftChanges(draft, changes);
    if (question) added.push(question);
  }
  added.push(...request.problems.map((problem) => createProblemQuestion(problem, draft, records)));
  const settledTopics = listSuppliedTopics(request).union(new Set(added.map(({ topic }) => topic)));
  const kept = state.questions.filter(({ topic }) => !settledTopics.has(topic));
  return { draft, questions: [...kept, ...added] };
}
