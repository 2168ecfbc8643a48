import {
  isStaffRole,
  isTeamRole,
  type BrowserActor,
  type UserActor,
} from "@/lib/platform/context/actor";

/** The actor type that a route or page receives at each access level. */
export interface ActorByAccessLevel {
  public: UserActor | null;
  /** Public in the demo, and a 404 elsewhere. */
  demo: UserActor | null;
  /** Signed in, whether or not the profile is finished. */
  signed_in: UserActor;
  /** Signed in with a finished profile. Staff can be customers too. */
  customer: UserActor;
  /** As `customer`, or a bill link's session, which every other level treats as signed out. */
  billing: BrowserActor;
  /** A provider, support or an owner. It must expose only the actor's own schedule. */
  provider: UserActor;
  /** Support or an owner. */
  staff: UserActor;
  owner: UserActor;
}

export type AccessLevel = keyof ActorByAccessLevel;

export type AccessDenialReason = "signed_out" | "no_profile" | "forbidden" | "not_found";

/** The actor that a route or page with `access` receives for the session's `actor`. */
export function resolveActor(access: AccessLevel, actor: BrowserActor | null): BrowserActor | null {
  return actor?.kind === "bill_link" && access !== "billing" ? null : actor;
}

export function getAccessDenialReason(
  access: AccessLevel,
  user: BrowserActor | null,
  isDemo: boolean,
): AccessDenialReason | null {
  if (access === "public") return null;
  if (access === "demo") return isDemo ? null : "not_found";
  if (!user) return "signed_out";
  if (user.kind === "bill_link") return access === "billing" ? null : "signed_out";
  switch (access) {
    case "signed_in":
      return null;
    case "billing":
    case "customer":
      return user.name === null ? "no_profile" : null;
    case "provider":
      return isTeamRole(user.role) ? null : "forbidden";
    case "staff":
      return isStaffRole(user.role) ? null : "forbidden";
    case "owner":
      return user.role === "owner" ? null : "forbidden";
  }
}
