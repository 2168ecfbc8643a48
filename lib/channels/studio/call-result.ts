import { z } from "zod";
import { isSecretPrompt, maskSecrets, TEXT_MASK } from "@/lib/shared/text/mask-secrets";
import {
  CallDirection,
  createWebhookTextSchema,
  toLenientSchema,
  WebhookLabel,
  WebhookTimestamp,
} from "./webhook-field-schemas";

export const CALL_COMPLETED_EVENT = "call.completed";

const TranscriptLine = z.object({
  role: WebhookLabel,
  text: toLenientSchema(createWebhookTextSchema(4000)),
});
type TranscriptLine = z.infer<typeof TranscriptLine>;

const isAgentLine = ({ role }: TranscriptLine): boolean => role === "assistant" || role === "agent";

const RedactedLine = z.object({ speaker: z.enum(["agent", "caller"]), text: z.string() });
type RedactedLine = z.infer<typeof RedactedLine>;

/** Lines with other roles are dropped, because a tool's line may contain its arguments. */
function redactTranscript(lines: TranscriptLine[]): RedactedLine[] {
  let followsSecretPrompt = false;
  return lines.flatMap((line): RedactedLine[] => {
    const { role = "", text = "" } = line;
    if (isAgentLine(line)) {
      followsSecretPrompt = isSecretPrompt(text);
      return [{ speaker: "agent", text: maskSecrets(text) }];
    }
    if (!["user", "caller", "customer"].includes(role)) return [];
    return [{ speaker: "caller", text: followsSecretPrompt ? TEXT_MASK : maskSecrets(text) }];
  });
}

/** Studio's result webhook. Parsing redacts the transcript and strips unknown fields. */
export const CallResult = z.object({
  event: z.literal(CALL_COMPLETED_EVENT),
  call_id: z.string().min(1),
  direction: CallDirection,
  answered_by: WebhookLabel,
  goal_reached: toLenientSchema(z.boolean()),
  tools: z
    .array(
      z.object({ name: createWebhookTextSchema(100).catch(""), ok: toLenientSchema(z.boolean()) }),
    )
    .catch([]),
  duration_s: toLenientSchema(z.number()),
  call_status: WebhookLabel,
  started_at: WebhookTimestamp,
  ended_at: WebhookTimestamp,
  is_test: toLenientSchema(z.boolean()),
  transcript: z.array(TranscriptLine).catch([]).transform(redactTranscript),
});
export type CallResult = z.infer<typeof CallResult>;

/** The members of `Call.result` that pages show. Its transcript is already redacted. */
export const StoredCallResult = CallResult.pick({ answered_by: true, is_test: true }).extend({
  transcript: z.array(RedactedLine).catch([]),
});
export type StoredCallResult = z.infer<typeof StoredCallResult>;
