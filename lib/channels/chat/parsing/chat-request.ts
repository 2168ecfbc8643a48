import type { CalendarExpression, CalendarProblem } from "./calendar-expression";
import type { MessageAnalysis, MessageInput } from "./message-analysis";

export interface NamedRecord {
  id: string;
  name: string;
}

/** The names that a message is matched and spell-checked against. */
export interface ChatVocabulary {
  services: NamedRecord[];
  providers: NamedRecord[];
  /** The people on the customer's login. */
  people: (NamedRecord & { isSelf: boolean })[];
}

export interface RequestsInput extends MessageInput {
  vocabulary: ChatVocabulary;
}

export type PersonMention =
  /** Several `ids` share the name. "For me" gives the customer's own id. */
  | { kind: "known"; ids: string[] }
  /** "My son", with no name. */
  | { kind: "relative"; relation: string }
  /** Given as a name: "my daughter Ava", "her name is Ava Lee". */
  | { kind: "new"; name: string };

/** Words that carry meaning and that no parser consumed. The policy asks about them. */
export type RequestProblem =
  | CalendarProblem
  | { kind: "unknown_provider" | "unknown_service" | "unknown_person"; text: string }
  | { kind: "unresolved_negation" | "unknown_words"; text: string };

/**
 * What one request in a message says, without reference to any appointment. Its `act` is `book` also
 * for a bare service or time, so only `novelty` tells whether a new appointment was asked for.
 */
export interface ChatRequest extends MessageAnalysis {
  /** The request's part of the message, as typed. */
  text: string;
  /**
   * `additional` for "another", "also book"; `new` for "book a cleaning", "Emma needs a filling";
   * `existing` for "my cleaning", "Emma's checkup", "it", "instead". Absent for "wednesday at 3".
   */
  novelty?: "additional" | "new" | "existing";
  /** The subject of a question. */
  question?: "price" | "duration" | "provider" | "time" | "status" | "availability" | "other";
  /** "No wait, keep it": the customer declines a pending change. */
  isKeep?: boolean;
  /** Pain, swelling or a request for an urgent visit. `act` is `emergency` only for danger to life. */
  isUrgent?: boolean;
  calendar: CalendarExpression[];
  /** Several ids match one ambiguous mention. */
  serviceIds: string[];
  providerIds: string[];
  isAnyProvider?: boolean;
  /** "Not Dr. Chen", "a checkup, not a cleaning", "not for Emma". */
  excludedIds: string[];
  person?: PersonMention;
  /** A stated purpose that is no service or person: "for Invisalign". */
  reason?: string;
  problems: RequestProblem[];
}
