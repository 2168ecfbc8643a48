// What tools from a tool file and tools from an MCP server have in common.
import { getActorCustomer, type Actor, type CustomerIdentity } from "@/lib/platform/context/actor";
import { MINUTE_MS } from "@/lib/shared/time/units";
import type { RequestAuth } from "./http-request";

export const TOOL_ID_PATTERN = /^[A-Za-z][\w.-]{0,63}$/;

export const CONFIRMATION_TTL_MS = 5 * MINUTE_MS;

/** The `auth` setting of a tool or an MCP server. */
export type AuthSpec = Exclude<RequestAuth, { type: "session" }> | { type: "session" };

/** The runtime enforces `needsIdentity`, so a null `identity` with `session` auth is a bug. */
export function buildRequestAuth(auth: AuthSpec, identity: CustomerIdentity | null): RequestAuth {
  if (auth.type === "api-key") return { ...auth, header: auth.header.toLowerCase() };
  if (auth.type === "none") return auth;
  if (!identity) throw new Error('auth.type "session" requires a customer identity.');
  return { type: "session", user: identity };
}

export function listAuthIdentityFields({ type }: AuthSpec): (keyof CustomerIdentity)[] {
  return type === "session" ? ["id"] : [];
}

/** An unknown outcome locks this customer out of `toolId`, on every channel. */
export function getCustomerLockKey(actor: Actor, toolId: string): string {
  return `${getActorCustomer(actor).key}:${toolId}`;
}
