import { z } from "zod";
import { DIALOGUE_STATES } from "@/lib/channels/chat/parsing/message-analysis";

/** The reference time of the Schema-Guided Dialogue dataset. */
const DEFAULT_NOW = "2019-03-01T08:00";

const SingleLabel = z
  .string()
  .optional()
  .transform((label) => (label === undefined ? [] : [label]));
const Labels = z.array(z.string()).optional();

/**
 * One line of a corpus. `expect` has one value per field, and an absent field must be absent.
 * `expected` lists the accepted values, and an absent field is not scored.
 */
export const LabeledMessage = z
  .object({
    message: z.string(),
    waitingFor: z.enum(DIALOGUE_STATES),
    now: z.string().default(DEFAULT_NOW),
    expect: z.object({ act: SingleLabel, date: SingleLabel, time: SingleLabel }).optional(),
    expected: z.object({ act: Labels, date: Labels, time: Labels }).optional(),
  })
  .transform(({ expect, expected, ...input }) => ({ input, accepted: expect ?? expected ?? {} }));
type AcceptedValues = Partial<Record<"act" | "date" | "time", string[]>>;

export type Outcome = "right" | "unsure" | "silently wrong";

interface ParsedValues {
  act: string;
  date?: string;
  time?: string;
  isUnsure?: boolean;
}

export function scoreAct(
  { act, isUnsure }: ParsedValues,
  accepted: AcceptedValues,
): Outcome | undefined {
  if (!accepted.act) return undefined;
  if (accepted.act.includes(act)) return "right";
  return act === "unknown" || isUnsure ? "unsure" : "silently wrong";
}

/** A false positive is an error, and a true negative is not scored. */
export function scoreValues(
  parsed: ParsedValues,
  accepted: AcceptedValues,
  fields: ("date" | "time")[],
): Outcome | undefined {
  const pairs = fields.flatMap((field) => {
    const [value, labels] = [parsed[field], accepted[field]];
    return labels && (value !== undefined || labels.length > 0) ? [{ value, labels }] : [];
  });
  if (pairs.length === 0) return undefined;
  const errors = pairs.filter(
    ({ value, labels }) => value === undefined || !labels.includes(value),
  );
  if (errors.length === 0) return "right";
  const isReported = parsed.isUnsure === true || parsed.act === "unknown";
  return isReported && errors.every(({ value }) => value === undefined)
    ? "unsure"
    : "silently wrong";
}
