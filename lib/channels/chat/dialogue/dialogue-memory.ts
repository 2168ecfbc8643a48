import { z } from "zod";
import type { JsonObject } from "@/lib/shared/json";
import { DIALOGUE_STATES } from "../parsing/message-analysis";
import { AppointmentMemory, ShownAppointment } from "./appointments/appointment-draft";

/** Request number `index` of the masked `message`, with the input that reproduces its parse. */
const QueuedRequest = z.object({
  message: z.string(),
  index: z.int().nonnegative(),
  now: z.string(),
  waitingFor: z.enum(DIALOGUE_STATES),
  /** `message` is the reason of an unsent urgent request, and is not parsed again. */
  isUrgent: z.boolean().optional(),
});
export type QueuedRequest = z.infer<typeof QueuedRequest>;

/**
 * Chat's state between turns, which never includes verification answers. A part that is missing or
 * has another format is dropped, so any stored session opens.
 */
export const DialogueMemory = z.object({
  /** Valid for the next message only, unless that is a side question or is not understood. */
  question: AppointmentMemory.optional().catch(undefined),
  /** The draft that the pending flow was started from. It has preferences that `arguments` lack. */
  draft: AppointmentMemory.optional().catch(undefined),
  shown: ShownAppointment.optional().catch(undefined),
  /** The buttons of `question` or of the flow's prompt, to show them again after a side question. */
  prompt: z
    .object({ quickReplies: z.array(z.string()), expiresAt: z.number() })
    .optional()
    .catch(undefined),
  /** A billing question for which the previous reply requested verification beside the flow. */
  unverifiedQuestion: z.string().optional().catch(undefined),
  /** Requests that start when the pending flow ends, oldest first. */
  queue: z.array(QueuedRequest).catch([]),
});
export type DialogueMemory = z.infer<typeof DialogueMemory>;

/** Omits a question that has expired at `now`. */
export function parseDialogueMemory(stored: JsonObject, now: number): DialogueMemory {
  const memory = DialogueMemory.parse(stored);
  const isExpired = (memory.prompt?.expiresAt ?? 0) <= now;
  return isExpired ? { ...memory, question: undefined, prompt: undefined } : memory;
}
