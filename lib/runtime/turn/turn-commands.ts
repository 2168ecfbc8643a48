import { createHash, randomUUID } from "node:crypto";
import { z } from "zod";
import type { Actor } from "@/lib/platform/context/actor";
import type { JsonObject } from "@/lib/shared/json";
import type { JournalKeys } from "../session/session-repository";
import type { ToolCatalog } from "../tools/tool-catalog";

const IdSchema = z.string().min(1).max(200);

/** By grant name, the value that the submitting page was rendered with, such as an account id. */
const ExpectedGrants = z.record(IdSchema, IdSchema).optional();

export const InvokeInput = z.object({
  tool: IdSchema,
  arguments: z.record(z.string(), z.custom<JsonObject[string]>()).optional(),
  /** The idempotency key of a write that needs no confirmation. Forms always send one. */
  nonce: IdSchema.optional(),
  expectedGrants: ExpectedGrants,
});
export type InvokeInput = z.infer<typeof InvokeInput>;

/** For a page that already shows a write's preview, so that its button is the approval. */
export interface ApproveInput extends InvokeInput {
  nonce: string;
  /** The write is executed only if the preview that the tool freezes equals this one. */
  shownPreview: JsonObject;
}

export const SelectInput = z.object({ selectionId: IdSchema, choice: IdSchema });
export type SelectInput = z.infer<typeof SelectInput>;

export const ConfirmInput = z.object({
  confirmationId: IdSchema,
  /** Values entered on the preview, for the tool's `amendableInput`. They are approved with it. */
  amendments: z.record(z.string(), z.string()).optional(),
});
export type ConfirmInput = z.infer<typeof ConfirmInput>;

/** A phone or MCP agent has no page, so one request resolves, previews and approves. */
export interface PerformInput extends Omit<InvokeInput, "nonce" | "expectedGrants"> {
  /** The id of an option returned by the previous request with the same arguments. */
  choice?: string;
  /** The agent's timeout. It caps the deadline of a remote write. */
  withinMs: number;
}

const MAX_MESSAGE_CHARS = 2000;

export const ChatInput = z.object({
  message: z
    .string("Type a message.")
    // A form submits each line break as CRLF.
    .overwrite((message) => message.replaceAll("\r\n", "\n").trim())
    .min(1, "Type a message.")
    .max(MAX_MESSAGE_CHARS, "Keep a message to 2,000 characters."),
  expectedGrants: ExpectedGrants,
});
export type ChatInput = z.infer<typeof ChatInput>;

export interface CommandOrigin {
  /** Adds a button click on the chat page to the transcript. */
  isInChat?: boolean;
  /** Another page posted the command and shows its result, so chat's queue is not started. */
  isInForm?: boolean;
}

export type TurnCommand = CommandOrigin &
  (
    | ({ kind: "chat"; isInHistory?: boolean } & ChatInput)
    /** Starts the oldest request in chat's queue. */
    | { kind: "chat"; message: null; isInHistory: true; expectedGrants?: undefined }
    | ({ kind: "perform" } & PerformInput)
    | ({ kind: "invoke" } & InvokeInput)
    | ({ kind: "approve" } & ApproveInput)
    | ({ kind: "select" } & SelectInput)
    | ({ kind: "confirm" } & ConfirmInput)
    | { kind: "cancel" }
  );

/** The approval key of a write that this command may make, and its lock key if that is known. */
export function getJournalKeys(
  command: TurnCommand,
  actor: Actor,
  catalog: ToolCatalog,
): JournalKeys {
  if (command.kind === "cancel" || command.kind === "chat") return {};
  if (command.kind === "confirm") return { approvalKey: command.confirmationId };
  const tool = "tool" in command ? catalog.tools.get(command.tool) : undefined;
  const lockKey = tool && tool.kind !== "read" ? tool.getLockKey?.(actor) : undefined;
  if (command.kind === "perform") return { lockKey };
  // A repeat is looked up regardless of the current catalog: it may have written under an earlier
  // one.
  const isRepeatable = command.kind === "select" || command.nonce !== undefined;
  if (!isRepeatable && !catalog.unconfirmedWriteToolIds.has(tool?.id ?? "")) return { lockKey };

  // The key covers the whole command, so the same `nonce` with other values is another write.
  const keySource = JSON.stringify([actor.sessionId, isRepeatable ? command : randomUUID()]);
  return { lockKey, approvalKey: createHash("sha256").update(keySource).digest("base64url") };
}
