import { z } from "zod";
import type { Json, JsonObject } from "@/lib/shared/json";
import { MINUTE_MS } from "@/lib/shared/time/units";
import type {
  FrozenRemoteWrite,
  FrozenWrite,
  InputIssue,
  LocalWriteTool,
  ReadTool,
  RemoteWriteTool,
  Tool,
  ToolCommandContext,
  ToolContext,
  ToolDependency,
  ToolFailure,
  ToolResult,
  WriteTool,
} from "./tool";

type SharedToolKeys =
  | "requires"
  | "only"
  | "allowsBillLink"
  | "hasSecretInput"
  | "spoken"
  | "hints"
  | "checkPreconditions";

interface ToolDefinition<Input> extends Pick<Tool, SharedToolKeys> {
  id: string;
  title: string;
  description: string;
  input: z.ZodType<Input> & { partial(): z.ZodType };
  dependencies?: ToolDependency[];
}

type BaseToolFields = Pick<
  Tool,
  | "id"
  | "title"
  | "description"
  | "inputSchema"
  | "checkInput"
  | "isBuiltIn"
  | "dependencies"
  | SharedToolKeys
>;

function toInputIssues(issue: z.core.$ZodIssue): InputIssue[] {
  if (issue.code === "unrecognized_keys") {
    return issue.keys.slice(0, 10).map((key) => ({
      pointer: `/${key}`,
      message: `There is no input called "${key.slice(0, 50)}".`,
      missing: false,
    }));
  }
  const pointer = issue.path.map((part) => `/${String(part)}`).join("");
  return [{ pointer, message: issue.message, missing: issue.input === undefined }];
}

function buildBaseTool<Input>(definition: ToolDefinition<Input>): BaseToolFields {
  const { id, title, description, input, dependencies = [] } = definition;
  const { requires, only, hasSecretInput, spoken, hints, checkPreconditions } = definition;
  return {
    ...{ id, title, description, dependencies },
    ...{ requires, only, hasSecretInput, spoken, hints, checkPreconditions },
    isBuiltIn: true,
    allowsBillLink: definition.allowsBillLink,
    inputSchema: z.toJSONSchema(input, { io: "input", target: "draft-7" }) as JsonObject,
    checkInput: (value) =>
      input.safeParse(value, { reportInput: true }).error?.issues.flatMap(toInputIssues) ?? [],
  };
}

export function defineReadTool<Input>(
  definition: ToolDefinition<Input> & {
    run(input: Input, context: ToolContext): Promise<ToolResult>;
  },
): ReadTool {
  return {
    ...buildBaseTool(definition),
    kind: "read",
    run: ({ input }, context) => definition.run(definition.input.parse(input), context),
  };
}

type FreezeResult<Request> = (FrozenWrite & { request: Request }) | ToolFailure;

interface WriteDefinition<Input>
  extends ToolDefinition<Input>, Pick<LocalWriteTool, "isResultCurrent"> {
  /** Set it only if submitting the input is itself the approval. */
  needsNoConfirmation?: boolean;
  /** Receives the input without the values that dependencies supply. */
  repeatKey?(input: Partial<Input>, context: ToolContext): Json;
}

function buildBaseWriteTool<Input>(
  definition: WriteDefinition<Input>,
): BaseToolFields & Pick<WriteTool, "confirmationTtlMs" | "isResultCurrent" | "repeatKey"> {
  return {
    ...buildBaseTool(definition),
    confirmationTtlMs: definition.needsNoConfirmation ? null : 5 * MINUTE_MS,
    isResultCurrent: definition.isResultCurrent,
    repeatKey(input, context) {
      const providedInput = definition.input.partial().safeParse(input).data as
        Partial<Input> | undefined;
      return (providedInput && definition.repeatKey?.(providedInput, context)) ?? input;
    },
  };
}

interface LocalWriteDefinition<Input, Request>
  extends WriteDefinition<Input>, Pick<LocalWriteTool, "amendableInput"> {
  freeze(
    input: Input,
    context: ToolContext,
  ): FreezeResult<Request> | Promise<FreezeResult<Request>>;
  apply(request: Request, context: ToolCommandContext): Promise<ToolResult>;
}

export function defineLocalWriteTool<Input, Request extends Json>(
  definition: LocalWriteDefinition<Input, Request>,
): LocalWriteTool {
  return {
    ...buildBaseWriteTool(definition),
    kind: "local_write",
    amendableInput: definition.amendableInput,
    freeze: async ({ input }, context) => definition.freeze(definition.input.parse(input), context),
    // The request is the one that `freeze` returned, kept in the session.
    apply: (request, context) => definition.apply(request as Request, context),
  };
}

export function defineRemoteWriteTool<Input>(
  definition: WriteDefinition<Input> & {
    freeze(input: Input, context: ToolContext): Promise<FrozenRemoteWrite | ToolFailure>;
  },
): RemoteWriteTool {
  return {
    ...buildBaseWriteTool(definition),
    kind: "remote_write",
    freeze: ({ input }, context) => definition.freeze(definition.input.parse(input), context),
  };
}
