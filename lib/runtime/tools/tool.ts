import type { z } from "zod";
import type { Actor, CustomerIdentity } from "@/lib/platform/context/actor";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { GrantProof, VerificationMethod } from "@/lib/platform/context/identification";
import type { DbTransaction } from "@/lib/platform/db/client";
import type { Json, JsonObject } from "@/lib/shared/json";
import type { Failure, Success } from "@/lib/shared/result";
import type { RuntimeError, RuntimeErrorCode } from "../errors";
import type { SituationActions } from "../situations/situations";

/** A JSON pointer into a tool's input, such as `/date`. */
export type JsonPointer = string;

type ToolChannel = "web" | "chat" | "phone" | "mcp";

/** `user` covers every browser session. */
export type ToolAudience = "user" | "call";

export interface ToolContext extends AppContext {
  channel: ToolChannel;
  /** The names of the configured transports, so that a tool offers only what can be sent. */
  transports: string[];
  /** How the unexpired `grants` were obtained. The journal stores it with each approval. */
  proofs?: GrantProof[];
  /** The session's masked transcript, including messages whose `shownWhile` grant has expired. */
  getTranscript?: () => { by: "customer" | "assistant"; text: string; shownWhile?: string }[];
}

/** A `ToolContext` inside the transaction of a local write. It is also a `CommandContext`. */
export interface ToolCommandContext extends ToolContext {
  db: DbTransaction;
}

/** A verified fact about a session. It is server-only, and `cancel` keeps it. */
export interface SessionGrant {
  name: string;
  value: Json;
  ttlMs: number;
  /** Set if the grant results from a verification. */
  method?: VerificationMethod;
}

export interface GrantRequirement {
  grant: string;
  /** Tells the user how to obtain the grant. */
  advice: string;
}

export interface ToolSuccess extends Success<Json> {
  actions?: SituationActions;
  /** The result is shown only while the first of these grants is active. */
  grants?: SessionGrant[];
  message?: string;
}

export interface ToolFailure extends Failure<RuntimeErrorCode> {
  error: RuntimeError;
  grants?: SessionGrant[];
  /** The id of a dependency with stale data. The runtime offers new choices from it. */
  refresh?: string;
  /** From `freeze`: inputs that the selected items require. The runtime prompts for them. */
  prompt?: { missing: JsonPointer[]; message: string };
}

export type ToolResult = ToolSuccess | ToolFailure;

export interface InputIssue {
  pointer: JsonPointer;
  message: string;
  /** True for an absent required input, which leads to a prompt instead of an error. */
  missing: boolean;
}

/** The values that a mapping can read. */
export interface ToolScope {
  actor: Actor;
  /** The user's input, with the values that dependencies have supplied so far. */
  input: JsonObject;
  /** By tool id: each dependency's chosen item or, if it offers no choice, its whole output. */
  picked: JsonObject;
  /** The `facts` of the selected items, for previews. */
  facts: JsonObject;
}

export interface ToolChoice {
  label: string;
  /** Stays on the server; the client sees an opaque id. */
  item: Json;
  facts?: JsonObject;
}

/** Converts a read tool's output to a list of choices. */
export interface ChoiceProvider {
  question: string;
  choices(data: Json): ToolChoice[];
  /** Whether `item` matches `input`, or undefined if `input` states no preference. */
  matches?(item: Json, input: JsonObject): boolean | undefined;
}

/** A read that must run first, and that owns some of the tool's inputs. */
export interface ToolDependency {
  tool: string;
  /** `missing` skips it when a reference or an earlier step has supplied all that it owns. */
  when: "always" | "missing";
  arguments(scope: ToolScope): JsonObject;
  /** The user inputs that it depends on, which are requested again if it finds no items. */
  asks: JsonPointer[];
  chooser?: ChoiceProvider;
  /** For each input that it owns, a function that extracts the value from the selected item. */
  supplies: Record<JsonPointer, (picked: Json) => Json | undefined>;
  ttlMs: number;
}

interface BaseTool {
  id: string;
  title: string;
  description: string;
  /** For pages and chat: a tool file may take over a built-in id, with inputs and data of its own. */
  isBuiltIn?: boolean;
  /** JSON Schema of the whole input, including what dependencies own. */
  inputSchema: JsonObject;
  checkInput(input: JsonObject): InputIssue[];
  /**
   * Validates what a schema cannot, such as that a date is not past, before a flow starts. Required
   * inputs may still be missing.
   */
  checkPreconditions?: (input: JsonObject, context: ToolContext) => Promise<ToolFailure | null>;
  dependencies: ToolDependency[];
  /** By actor kind, the grant that is required to use the tool and to see its result. */
  requires?: Partial<Record<ToolAudience, GrantRequirement>>;
  /**
   * The identity fields that it sends to a remote system. It is unavailable while one is missing.
   */
  needsIdentity?: (keyof CustomerIdentity)[];
  /** Restricts the tool to one kind of actor. */
  only?: ToolAudience;
  /** Opts in to a bill link's session, which is denied every other tool. */
  allowsBillLink?: boolean;
  /** Its input is never stored or returned, so it must be complete in one request. */
  hasSecretInput?: boolean;
  /** For a phone agent: the name of the success field, and a function that shortens the result. */
  spoken?: { flag?: string; shorten?(data: Json): JsonObject };
  /** Inputs that a published reference of the given name fills in when they are absent. */
  consumes?: Record<JsonPointer, string>;
  /** Phrases and weighted keywords by which chat routes a message to the tool. */
  hints?: { phrases: string[]; keywords: Record<string, number> };
  /** Any other configuration that a pending flow depends on. Changing it expires sessions. */
  identity?: string;
  /** Listed by a server at run time. A change to its `identity` expires only its own flows. */
  isDiscovered?: boolean;
}

export interface ReadTool extends BaseTool {
  kind: "read";
  run(scope: ToolScope, context: ToolContext): Promise<ToolResult>;
  /** Redacts the output for a result. Choices and dependencies use the unredacted output. */
  show?(data: Json, scope: ToolScope): Json;
  /** Offers the output as a selection when the tool is invoked directly. */
  chooser?: ChoiceProvider;
  /** References that a chosen item publishes for later flows of the session. */
  publishes?: { name: string; ttlMs: number; value(item: Json): Json | undefined }[];
  /** The tool that starts once an item is chosen. */
  navigatesTo?: { tool: string; arguments(scope: ToolScope, item: Json): JsonObject };
}

/** A write as previewed for approval. It is immutable after the preview. */
export interface FrozenWrite {
  ok: true;
  preview: JsonObject;
  request: Json;
  /** Writes with the same `lockKey` never run concurrently. */
  lockKey: string;
}

interface BaseWriteTool<Frozen> extends BaseTool {
  /** Null if submitting the input is itself the approval, with no preview. */
  confirmationTtlMs: number | null;
  /** Renders the confirm button as a warning. */
  isDestructive?: boolean;
  /** May read, and must not write. */
  freeze(scope: ToolScope, context: ToolContext): Promise<Frozen | ToolFailure>;
  /**
   * The lock key, if it depends only on the actor, so that a blocked write fails before its
   * preview.
   */
  getLockKey?: (actor: Actor) => string;
  /** The value that identifies repeats of a write within a call. It defaults to the whole input. */
  repeatKey?: (input: JsonObject, context: ToolContext) => Json;
  /** Whether an earlier result's `data` is still current. If not, the same request writes again. */
  isResultCurrent?: (data: Json, context: ToolContext) => Promise<boolean>;
}

/** A write to Duebook's own database. It shares one transaction with its journal entry. */
export interface LocalWriteTool extends BaseWriteTool<FrozenWrite> {
  kind: "local_write";
  /**
   * Inputs that the user may enter on the preview and submit with the approval. Each replaces the
   * property of that name in the frozen `request` and `preview`, so `freeze` must not depend on it.
   */
  amendableInput?: z.ZodType<JsonObject>;
  /** Runs in `executeCommand`, so a failure rolls back its writes. */
  apply(request: Json, context: ToolCommandContext): Promise<ToolResult>;
}

/** How a frozen request is sent and reconciled. It is stored unencrypted. */
export type DeliveryOptions = {
  transport: string;
  /** The maximum duration of one `send`, including its retries. */
  timeLimitMs: number;
  /** The request without secrets, for staff. */
  redacted: JsonObject;
  canLookUp: boolean;
  /** `not_found` proves absence only this long after the last send's deadline. */
  settleMs?: number;
  /** The remote system honors the idempotency key for this long after the first send. */
  resendWithinMs?: number;
};

export interface FrozenRemoteWrite extends FrozenWrite {
  delivery: DeliveryOptions;
}

/** A write that `delivery.transport` sends to a remote system. Its outcome can be unknown. */
export interface RemoteWriteTool extends BaseWriteTool<FrozenRemoteWrite> {
  kind: "remote_write";
}

export type WriteTool = LocalWriteTool | RemoteWriteTool;

export type Tool = ReadTool | WriteTool;

export function listDependencyOwnedPointers(tool: Tool): JsonPointer[] {
  return tool.dependencies.flatMap(({ supplies }) => Object.keys(supplies));
}

/** True if the home page links to the tool and chat routes to it by `hints`. */
export function isStandaloneTool({ isBuiltIn, hints }: Tool): boolean {
  return !isBuiltIn || hints !== undefined;
}
