import { z } from "zod";
import { defineNamedSchema, type RouteDoc } from "@/app/_server/route-metadata";
import { RUNTIME_ERROR_CODES } from "@/lib/runtime/errors";
import type { TurnResult } from "@/lib/runtime/turn/turn-result";
import type { Json } from "@/lib/shared/json";

const AnyObject = z.record(z.string(), z.custom<Json | undefined>());
const ExpiresAt = z.number().describe("Epoch milliseconds.");
const InvocationSchema = z.object({
  tool: z.string(),
  arguments: AnyObject,
  expectedGrants: z.record(z.string(), z.string()).optional(),
});

const ErrorDetailsSchema = z.object({
  problems: z.array(z.object({ pointer: z.string(), message: z.string() })),
  retry: InvocationSchema.describe("The body of an invoke that starts again with the input kept."),
  instead: InvocationSchema,
  needs: z.string(),
  isGrantChanged: z.boolean(),
  current: AnyObject,
  reference: z.string().describe("The case of a write whose outcome is unknown."),
  limit: z.enum(["messages", "tool_calls"]),
  retryAfterMs: z.number(),
});

const BaseResultSchema = z.object({
  version: z.literal("2"),
  requestId: z.string(),
  sessionId: z.string(),
  message: z.string().describe("Fit to show a customer.").optional(),
  tool: z.object({ id: z.string() }).optional(),
  quickReplies: z
    .array(z.string())
    .describe("Answers to chat's question. Send one as a chat message.")
    .optional(),
  next: z
    .custom<TurnResult>()
    .describe("After a confirmation, the Result of starting the next request that chat had queued.")
    .optional(),
  meta: z.object({ durationMs: z.number(), toolCalls: z.number(), modelCalls: z.number() }),
});

const TURN_RESULT_SCHEMA = defineNamedSchema<TurnResult>("Result")(
  z.discriminatedUnion("status", [
    BaseResultSchema.extend({ status: z.literal("completed"), data: z.custom<Json>() }),
    BaseResultSchema.extend({
      status: z.literal("needs_input"),
      missing: z.array(z.string()).describe("JSON pointers."),
    }),
    BaseResultSchema.extend({
      status: z.literal("needs_selection"),
      selection: z.object({
        id: z.string(),
        expiresAt: ExpiresAt,
        options: z.array(z.object({ id: z.string(), label: z.string() })),
      }),
    }),
    BaseResultSchema.extend({
      status: z.literal("needs_confirmation"),
      confirmation: z.object({ id: z.string(), expiresAt: ExpiresAt, preview: AnyObject }),
    }),
    BaseResultSchema.extend({
      status: z.literal("error"),
      error: z.object({
        code: z.enum(RUNTIME_ERROR_CODES),
        message: z.string(),
        details: ErrorDetailsSchema.partial().optional(),
      }),
    }),
  ]),
);

export const SESSION_ROUTE_DOC: RouteDoc = {
  summary: "Read the pending flow's prompt, or else the last result",
  responses: { 200: { description: "The session as it stands.", json: TURN_RESULT_SCHEMA } },
};

export function createTurnRouteDoc(summary: string): RouteDoc {
  return {
    summary,
    responses: {
      200: {
        description: "The runtime took the turn. Its result may be an error.",
        json: TURN_RESULT_SCHEMA,
      },
      429: { description: "Too many turns, so this one was not taken.", json: TURN_RESULT_SCHEMA },
    },
  };
}
