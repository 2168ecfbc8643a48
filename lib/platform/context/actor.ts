import type { Role } from "@/lib/platform/db/generated/enums";

export type { Role };

/** The roles that can read and change any customer's records. `provider` is not one of them. */
export const STAFF_ROLES = ["support", "owner"] satisfies Role[];

/** The roles that an owner grants. Each can be linked to a provider and open its schedule. */
export const TEAM_ROLES = [...STAFF_ROLES, "provider"] satisfies Role[];

export function isStaffRole(role: Role): boolean {
  return STAFF_ROLES.some((staffRole) => staffRole === role);
}

export function isTeamRole(role: Role): boolean {
  return TEAM_ROLES.some((teamRole) => teamRole === role);
}

declare const authenticated: unique symbol;

export interface SignedInUser {
  id: string;
  email: string;
  /** Null until the profile is finished. */
  name: string | null;
  role: Role;
  /** The id of the runtime session. It is not the cookie's token. */
  sessionId: string;
}

/** An authenticated user. The brand restricts construction to `lib/platform/auth`. */
export type UserActor = SignedInUser & { kind: "user"; [authenticated]: true };

export type CustomerIdentity = { id: string; email: string | null; name: string | null };

/** The customer that a tool acts for. */
export interface Customer {
  /** Identical on every channel, so that one lock key covers them all. */
  key: string;
  /** Set only by a sign-in or a verification, never from unverified input. */
  identity: CustomerIdentity | null;
  phone: string | null;
}

export interface Caller {
  /** Studio's id for the call, or a hash of an MCP conversation's token. */
  id: string;
  channel: "phone" | "mcp";
  customer?: Customer;
}

/** An authenticated agent. The caller on whose behalf it acts is not authenticated. */
export type CallActor = Caller & { kind: "call"; sessionId: string; [authenticated]: true };

export interface BillLinkHolder {
  /** The account's id. */
  id: string;
  email: string | null;
  name: string;
  sessionId: string;
  /** Epoch milliseconds. */
  expiresAt: number;
}

/** Someone who passed a bill link's check. It has no login, and can do only that account's billing. */
export type BillLinkActor = BillLinkHolder & { kind: "bill_link"; [authenticated]: true };

/** The actor of a session cookie. */
export type BrowserActor = UserActor | BillLinkActor;

export type Actor = BrowserActor | CallActor;

/** The grant whose value is the verified account's id. A `BillLinkActor` starts with it. */
export const ACCOUNT_GRANT = "account";

/** The situation that follows an account's verification. A `BillLinkActor` starts in it. */
export const VERIFIED_ACCOUNT_SITUATION = "negotiation";

/** The actor of jobs. It appears in records, and passes no ownership check. */
export const SYSTEM_ACTOR = { kind: "system", id: "duebook" } as const;

/** Enough of an actor to record who made a change. It passes no ownership check. */
export type ActorReference = Pick<Actor, "kind" | "id"> | typeof SYSTEM_ACTOR;

export function getCallSessionId({ channel, id }: Caller): string {
  return `${channel}:${id}`;
}

export function getActorCustomer(actor: Actor): Customer {
  if (actor.kind === "call")
    return actor.customer ?? { key: getActorKey(actor), identity: null, phone: null };
  const { id, email, name } = actor;
  return { key: getActorKey(actor), identity: { id, email, name }, phone: null };
}

/** The actor's identifier in the journal and the audit log. */
export function getActorKey(actor: ActorReference): string {
  return `${actor.kind}:${actor.id}`;
}
