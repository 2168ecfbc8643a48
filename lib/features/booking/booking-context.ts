import { isStaffRole, type Actor, type UserActor } from "@/lib/platform/context/actor";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";

/**
 * With `isFrontDesk`, the actor can access every appointment, and notice, horizon, cutoff and
 * booking limits do not apply. The role cannot imply it, because staff also book as customers.
 */
export type BookingContext<Db extends DbClient = DbClient> = AppContext<Actor, Db> & {
  isFrontDesk?: boolean;
};

export type FrontDeskContext<Db extends DbClient = DbClient> = AppContext<UserActor, Db> & {
  isFrontDesk: true;
  channel: string;
};

export function createFrontDeskContext<Db extends DbClient>(
  context: AppContext<UserActor, Db>,
): FrontDeskContext<Db> {
  const { role } = context.actor;
  if (!isStaffRole(role)) throw new Error(`actor.role must be in STAFF_ROLES, not "${role}".`);
  return { ...context, isFrontDesk: true, channel: "staff" };
}
