import { ANY_PROVIDER, listServiceProviders } from "@/lib/features/booking";
import { formatDisjunction } from "@/lib/shared/text/match-name";
import { formatMinuteOfDay, formatDateWithoutYear } from "@/lib/shared/time/format-time";
import type { NamedRecord, RequestProblem } from "../../parsing/chat-request";
import { extractNewPersonName } from "../extract-new-person";
import type { AppointmentDraft, DraftQuestion } from "./appointment-draft";
import {
  formatAppointment,
  type CustomerRecords,
  type UpcomingAppointment,
} from "./customer-records";
import { toMinuteOfDay } from "./slot-preference";

/** More buttons or lines than this do not fit a phone's screen. */
export const MAX_ANSWER_COUNT = 8;

const ACTION_LABELS = {
  reschedule: "Reschedule it",
  book: "Book a new appointment",
  cancel: "Cancel the appointment",
  keep: "Leave it as it is",
} satisfies Record<NonNullable<AppointmentDraft["action"]>, string>;

/** An existing appointment has its person and service, and a cancellation needs no slot. */
const IRRELEVANT_TOPICS_BY_ACTION: NodeJS.Dict<DraftQuestion["topic"][]> = {
  reschedule: ["person", "name", "service"],
  cancel: ["person", "name", "service", "provider", "when"],
};

export function listRelevantQuestions(
  questions: DraftQuestion[],
  action: AppointmentDraft["action"],
): DraftQuestion[] {
  return questions.filter(
    ({ topic }) => !IRRELEVANT_TOPICS_BY_ACTION[action ?? ""]?.includes(topic),
  );
}

export function joinSentences(...sentences: (string | undefined)[]): string {
  return sentences.filter(Boolean).join(" ");
}

export function describeAppointments(appointments: UpcomingAppointment[]): string {
  if (appointments.length === 0) return "You have no upcoming appointments.";
  const shown = appointments.slice(0, MAX_ANSWER_COUNT).map(formatAppointment);
  const omittedCount = appointments.length - shown.length;
  return `You have: ${shown.join("; ")}${omittedCount > 0 ? `; and ${omittedCount} more` : ""}.`;
}

export function createActionQuestion(
  text: string,
  actions: (keyof typeof ACTION_LABELS)[],
): DraftQuestion {
  const answers = actions.map((action) => ({ label: ACTION_LABELS[action], changes: { action } }));
  return { topic: "action", text, answers };
}

export function createAppointmentQuestion(
  text: string,
  appointments: UpcomingAppointment[],
): DraftQuestion {
  const answers = appointments.slice(0, MAX_ANSWER_COUNT).map((appointment) => ({
    label: formatAppointment(appointment),
    changes: { reference: appointment.reference },
  }));
  return { topic: "appointment", text, answers };
}

/** For a reschedule or a cancellation that matches no upcoming appointment. */
export function createNoMatchQuestion(
  action: "reschedule" | "cancel",
  { appointments }: CustomerRecords,
): DraftQuestion {
  const summary = describeAppointments(appointments);
  if (appointments.length === 0)
    return createActionQuestion(`${summary} Would you like to book one?`, ["book", "keep"]);
  const subject = appointments.length === 1 ? "that one" : "one of those";
  const question = createAppointmentQuestion(
    `You have no appointment like that. ${summary} Would you like to ${action} ${subject}?`,
    appointments,
  );
  const otherActions = createActionQuestion("", action === "cancel" ? ["keep"] : ["book", "keep"]);
  return { ...question, answers: [...question.answers, ...otherActions.answers] };
}

export function createPersonQuestion(people: NamedRecord[], preface?: string): DraftQuestion {
  const answers = people.map(({ id, name }) => ({ label: name, changes: { personId: id } }));
  const text = joinSentences(preface, "Who is it for?");
  return { topic: "person", text, answers: [...answers, { label: "Someone new" }] };
}

/** With `firstName`, it suggests the customer's last name. */
export function createNameQuestion({ people }: CustomerRecords, firstName?: string): DraftQuestion {
  const self = people.find(({ isSelf }) => isSelf);
  const lastName = self?.name.split(" ").slice(1).at(-1);
  const suggestedName = firstName && lastName && `${firstName} ${lastName}`;
  return {
    topic: "name",
    text: firstName ? `What is ${firstName}'s full name?` : "What is their first and last name?",
    answers: [
      ...(suggestedName
        ? [{ label: suggestedName, changes: { newPersonName: suggestedName } }]
        : []),
      ...(self ? [{ label: "It's for me", changes: { personId: self.id } }] : []),
    ],
    firstName,
  };
}

export function createServiceQuestion(services: NamedRecord[], preface?: string): DraftQuestion {
  const answers = services.map(({ id, name }) => ({ label: name, changes: { serviceId: id } }));
  const text = joinSentences(preface, "Which service would you like?");
  return { topic: "service", text, answers };
}

export function createProviderQuestion(providers: NamedRecord[], preface?: string): DraftQuestion {
  const names = new Intl.ListFormat("en-US").format(providers.map(({ name }) => name));
  const answers = [...providers, { id: ANY_PROVIDER, name: "Any provider" }].map(
    ({ id, name }) => ({ label: name, changes: { providerId: id } }),
  );
  const text = joinSentences(preface, names && `We have ${names}.`, "Who would you like to see?");
  return { topic: "provider", text, answers };
}

export function createDateQuestion(text: string, dates: string[]): DraftQuestion {
  const answers = dates.map((date) => ({
    label: formatDateWithoutYear(date),
    changes: { when: { dates: [date] }, isWeekImplied: false },
  }));
  return { topic: "when", text, answers };
}

/** The providers of the draft's service or, while that is unknown, of every service. */
export function listDraftProviders(
  { serviceId }: AppointmentDraft,
  { services }: CustomerRecords,
): NamedRecord[] {
  return listServiceProviders(services.filter(({ id }) => id === (serviceId ?? id)));
}

export function createProblemQuestion(
  problem: RequestProblem,
  draft: AppointmentDraft,
  records: CustomerRecords,
): DraftQuestion {
  const quote = `“${problem.text}”`;
  switch (problem.kind) {
    case "unknown_provider":
      return createProviderQuestion(
        listDraftProviders(draft, records),
        `We have no provider called ${quote}.`,
      );
    case "unknown_service":
      return createServiceQuestion(records.services, `I can't book ${quote} here.`);
    case "unknown_person":
      return {
        ...createPersonQuestion(records.people, `I don't have ${quote} on your sign-in.`),
        firstName: extractNewPersonName(problem.text)?.split(" ")[0],
      };
    case "unknown_words":
    case "unresolved_negation":
      return {
        topic: "proceed",
        text: `I didn't understand ${quote}. Can you put it another way, or shall I go on without it?`,
        answers: [
          { label: "Go on", changes: {} },
          { label: "Never mind", changes: { action: "keep" } },
        ],
      };
    default: {
      const { kind, dates = [], times = [] } = problem;
      const explanation = {
        weekday_conflict: `The weekday and the date in ${quote} don't match.`,
        invalid_date: `${quote} isn't on the calendar.`,
        past_date: "That date has passed.",
        ambiguous_date: `${quote} can mean more than one thing.`,
        unparsed_calendar_words: `I didn't understand ${quote}.`,
      }[kind];
      const timeLabels = times.map((time) => formatMinuteOfDay(toMinuteOfDay(time)));
      const candidateLabels = [...dates.map(formatDateWithoutYear), ...timeLabels];
      const hasCandidates = candidateLabels.length > 0;
      const question = createDateQuestion(
        `${explanation} ${hasCandidates ? `Do you mean ${formatDisjunction(candidateLabels)}?` : "When would suit you?"}`,
        dates,
      );
      const timeAnswers = times.map((time) => ({
        label: formatMinuteOfDay(toMinuteOfDay(time)),
        changes: { when: { time } },
      }));
      const answers = hasCandidates
        ? [...question.answers, ...timeAnswers]
        : [{ label: "Show me what's free", changes: {} }];
      return { ...question, answers };
    }
  }
}
