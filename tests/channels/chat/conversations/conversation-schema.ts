import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { parse } from "yaml";
import { z } from "zod";
import { AppointmentPattern, ExactAppointment } from "./appointment-pattern";

const Message = z.strictObject({
  say: z.string(),
  /** A case-insensitive regular expression that the reply must match. */
  reply: z.string().optional(),
  /** Whether a preview must be pending after the reply. */
  hasPreview: z.stringbool().optional(),
});

const QuestionKind = z.enum([
  "who",
  "which",
  "action",
  "service",
  "day",
  "time",
  "provider",
  "name",
]);

const Conversation = z.strictObject({
  name: z.string(),
  /** The people on the customer's login, other than the customer. */
  people: z.array(z.string()).default([]),
  before: z.array(ExactAppointment).default([]),
  /** The string `confirm` presses the preview's button. Any other turn is typed. */
  turns: z.array(z.union([z.string(), Message])).min(1),
  /** What the customer types when `confirm` finds a question instead of a preview. */
  answers: z.partialRecord(QuestionKind, z.string()).default({}),
  /** Previews that the customer requested and then changed. */
  transient: z.array(AppointmentPattern).default([]),
  /** All active appointments at the end. */
  after: z.array(AppointmentPattern),
  /** Marks a known stall, which must fail without previewing a wrong write. */
  stalls: z.stringbool().default(false),
});

export type Conversation = z.infer<typeof Conversation>;
export type QuestionKind = z.infer<typeof QuestionKind>;

/** The failsafe schema parses every scalar as a string, so a turn such as `11` stays text. */
export function parseConversations(source: string): Conversation[] {
  return z.array(Conversation).parse(parse(source, { schema: "failsafe" }));
}

/** Loads each `*.yml` in this directory. */
export function loadConversationFiles() {
  return readdirSync(import.meta.dirname)
    .filter((name) => name.endsWith(".yml"))
    .map((fileName) => ({
      fileName,
      conversations: parseConversations(
        readFileSync(path.join(import.meta.dirname, fileName), "utf8"),
      ),
    }));
}
