import { z } from "zod";
import { getStudioSessionId } from "@/lib/platform/auth/studio/authenticate-studio";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { RootContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import { readSettings } from "@/lib/platform/settings/business-settings";
import {
  buildSessionEventsInsertSql,
  type SessionEvent,
} from "@/lib/runtime/session/session-event";
import { SUCCESS } from "@/lib/shared/result";
import { parsePhone } from "@/lib/shared/text/contact-details";
import { maskSecrets } from "@/lib/shared/text/mask-secrets";
import { scheduleReplyCheck } from "./check-lost-replies";
import { upsertCall } from "./upsert-call";
import {
  CallDirection,
  createWebhookTextSchema,
  toLenientSchema,
  WebhookLabel,
  WebhookTimestamp,
} from "./webhook-field-schemas";

/** Other fields, including tool results and the caller's transcript, are never stored. */
const CallEventData = z.object({
  direction: CallDirection,
  from: WebhookLabel,
  to: WebhookLabel,
  test: toLenientSchema(z.boolean()),
  name: WebhookLabel,
  ok: toLenientSchema(z.boolean()),
  by: WebhookLabel,
  tool: WebhookLabel,
  status: WebhookLabel,
  response: toLenientSchema(createWebhookTextSchema(1000)),
});

export const CallEvent = z.object({
  event: z.string().regex(/^[\w.]{1,60}$/),
  call_sid: z.string().min(1),
  ts: WebhookTimestamp,
  data: CallEventData.catch(CallEventData.parse({})),
});
export type CallEvent = z.infer<typeof CallEvent>;

function describeCallEvent({ event, data }: CallEvent): string {
  const { direction = "new", name = "", by, tool } = data;
  switch (event) {
    case "call_start":
      return `The ${direction} ${data.test ? "test call" : "call"} began.`;
    // Events arrive unordered, so the transcript could be a verification answer and is omitted.
    case "user_transcript":
      return "The caller spoke.";
    case "user_interruption":
      return "The caller interrupted.";
    case "llm_response":
      return maskSecrets(data.response ?? "The agent spoke.");
    case "situation_entered":
    case "situation_resolved":
      return [name, by && `by ${[by, tool].join(" ").trim()}`].filter(Boolean).join(", ");
    case "call_end":
      return data.status ?? "";
    default:
      return "";
  }
}

/** Returns undefined for a withheld number or a SIP address. */
async function resolveCustomerPhone(
  db: DbClient,
  { data }: CallEvent,
): Promise<string | undefined> {
  const rawNumber = data.direction === "outbound" ? data.to : data.from;
  if (rawNumber === undefined || !/^\+?[\d\s().-]+$/.test(rawNumber)) return undefined;
  const { country } = await readSettings(db);
  // Carriers often omit the "+" of an international number.
  return parsePhone(rawNumber, country) ?? parsePhone(`+${rawNumber}`, country) ?? undefined;
}

function toSessionEvent(callEvent: CallEvent): SessionEvent {
  const { event, data } = callEvent;
  if (event !== "tool_result")
    return { kind: "reported", name: event, text: describeCallEvent(callEvent) };
  const kind = data.ok === false ? "reply_lost" : "reply_received";
  return { kind, name: data.name ?? "", text: "" };
}

/** Situation events are only recorded on the timeline. Only tool results change authorization. */
export async function recordCallEvent(context: RootContext, callEvent: CallEvent): Promise<void> {
  const { event: name, data, ts: at = context.now } = callEvent;
  const id = getStudioSessionId(callEvent.call_sid);
  const event = toSessionEvent(callEvent);
  await executeCommand(context, async ({ db, now }) => {
    await upsertCall(db, id, at, {
      ...(name === "call_start" && {
        direction: data.direction,
        number: await resolveCustomerPhone(db, callEvent),
      }),
      ...(name === "call_end" && { endedAt: at, status: data.status }),
    });
    await db.$executeRaw(buildSessionEventsInsertSql(id, [event], at));
    if (event.kind === "reply_lost") await scheduleReplyCheck(db, id, now);
    return SUCCESS;
  });
}
