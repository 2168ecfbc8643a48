import { getActorCustomer } from "@/lib/platform/context/actor";
import type { AppContext } from "@/lib/platform/context/app-context";
import {
  createErrorWithReason,
  createRuntimeError,
  type RuntimeError,
  type ToolInvocation,
} from "../errors";
import { isToolEnabled, isToolEnabledOnCall, type ActiveSituation } from "../situations/situations";
import type { TurnReply } from "../turn/turn-result";
import type { GrantRequirement, Tool, ToolAudience } from "./tool";
import type { ToolCatalog } from "./tool-catalog";

function getAudience({ actor }: AppContext): ToolAudience {
  return actor.kind === "call" ? "call" : "user";
}

export function createSignInRequiredError(): RuntimeError {
  const advice = "A bill's link opens only that bill. To do this, sign in with your email.";
  return createErrorWithReason("TOOL_NOT_AVAILABLE", advice);
}

function checkGrantRequirement(
  requirement: GrantRequirement | undefined,
  { grants }: AppContext,
): RuntimeError | null {
  if (!requirement || grants?.[requirement.grant] !== undefined) return null;
  return createErrorWithReason("TOOL_NOT_AVAILABLE", requirement.advice, {
    needs: requirement.grant,
  });
}

export const VERIFICATION_REQUIRED_MESSAGE =
  "First confirm who you are, with the last four digits of the account and its ZIP code, or with the statement code.";

/** Checks `allowsBillLink`, `requires` and `needsIdentity`. It also applies to a tool that runs as a dependency. */
export function checkToolRequirements(tool: Tool, context: AppContext): RuntimeError | null {
  if (context.actor.kind === "bill_link" && !tool.allowsBillLink)
    return createSignInRequiredError();
  const requirementError = checkGrantRequirement(tool.requires?.[getAudience(context)], context);
  if (requirementError) return requirementError;
  const { identity } = getActorCustomer(context.actor);
  // Without the identity field, a remote system could return every customer's records.
  const missingField = tool.needsIdentity?.find((part) => !identity?.[part]);
  if (missingField === undefined) return null;
  const advice = identity
    ? `This needs your ${missingField}, which is not on the account. Ask our staff to add it.`
    : VERIFICATION_REQUIRED_MESSAGE;
  return createErrorWithReason("TOOL_NOT_AVAILABLE", advice);
}

/**
 * Returns an error if `tool` is unavailable. Checked at every step of a flow and at confirmation.
 */
export function checkToolAccess(
  {
    catalog,
    context,
    state,
  }: { catalog: ToolCatalog; context: AppContext; state: { situations: ActiveSituation[] } },
  tool: Tool,
): RuntimeError | null {
  if (tool.only !== undefined && tool.only !== getAudience(context))
    return createRuntimeError("TOOL_NOT_FOUND");
  const requirementError = checkToolRequirements(tool, context);
  if (requirementError) return requirementError;
  const isEnabled = context.actor.kind === "call" ? isToolEnabledOnCall : isToolEnabled;
  return isEnabled(catalog.situations, state.situations, tool.id)
    ? null
    : createRuntimeError("TOOL_NOT_AVAILABLE");
}

export const ACCOUNT_CHANGED_MESSAGE =
  "That page was for a different account than the one you confirmed most recently. To go on, confirm the account that you want.";

/** Returns an error if the session holds a grant with another value than `expectedGrants` gives. */
export function checkExpectedGrants(
  expectedGrants: ToolInvocation["expectedGrants"],
  { grants = {} }: Pick<AppContext, "grants">,
): RuntimeError | null {
  const [needs] =
    Object.entries(expectedGrants ?? {}).find(
      ([name, value]) => Object.hasOwn(grants, name) && grants[name] !== value,
    ) ?? [];
  return needs === undefined
    ? null
    : createErrorWithReason("TOOL_NOT_AVAILABLE", ACCOUNT_CHANGED_MESSAGE, {
        needs,
        isGrantChanged: true,
      });
}

/** The entry of `grants` that `tool` requires of a signed-in user, in the shape of `expectedGrants`. */
export function pickRequiredGrant(
  tool: Tool | undefined,
  grants: AppContext["grants"],
): ToolInvocation["expectedGrants"] {
  const name = tool?.requires?.user?.grant;
  if (name === undefined) return undefined;
  const value = grants?.[name];
  return typeof value === "string" ? { [name]: value } : undefined;
}

type ReplyAccessContext = { catalog: ToolCatalog; context: AppContext };

/** The grant that is required to show `reply`, if any. */
export function getReplyGrantRequirement(
  { catalog, context }: ReplyAccessContext,
  reply: TurnReply,
): GrantRequirement | undefined {
  if (reply.status === "error" && reply.error.details?.needs) return undefined;
  const grant = reply.internal?.shownWhile;
  const ownRequirement =
    grant === undefined
      ? undefined
      : { grant, advice: "For your privacy, this is no longer shown." };
  return (
    catalog.tools.get(reply.tool?.id ?? "")?.requires?.[getAudience(context)] ?? ownRequirement
  );
}

/** Returns an error if the grant that `reply` requires has expired. */
export function checkReplyAccess(
  accessContext: ReplyAccessContext,
  reply: TurnReply,
): RuntimeError | null {
  return checkGrantRequirement(
    getReplyGrantRequirement(accessContext, reply),
    accessContext.context,
  );
}
