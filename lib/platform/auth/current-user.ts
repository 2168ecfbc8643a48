import { cookies } from "next/headers";
import type {
  BillLinkHolder,
  BrowserActor,
  SignedInUser,
  UserActor,
} from "@/lib/platform/context/actor";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { Database } from "@/lib/platform/db/client";
import { createBillLinkActor, createUserActor } from "./create-actor";
import { nextAuth, withAuthErrorsRethrown } from "./next-auth";
import { getSessionCookieName } from "./session-cookie";
import { findSessionUser } from "./session-token";

/** The actor of the session cookie. The role is read from the database on each call. */
export async function getCurrentActor(): Promise<BrowserActor | null> {
  if (!(await cookies()).has(getSessionCookieName())) return null;
  const session = await withAuthErrorsRethrown(() => nextAuth.auth());
  if (!session?.user?.id) return null;
  const subject = session.user as SignedInUser | BillLinkHolder;
  return "role" in subject ? createUserActor(subject) : createBillLinkActor(subject);
}

/** As `getCurrentActor` for a login, in one query and without next-auth's request pipeline. */
export async function readCurrentUser(db: Database, now: number): Promise<UserActor | null> {
  const token = (await cookies()).get(getSessionCookieName())?.value;
  const user = token ? await findSessionUser(db, token, now) : null;
  return user && createUserActor(user);
}

/** Returns `actor` with the login's current `name`, for a request that has completed the profile. */
export async function refreshUserActor({ db, actor }: AppContext<UserActor>): Promise<UserActor> {
  const { name } = await db.user.findUniqueOrThrow({ where: { id: actor.id } });
  return { ...actor, name };
}
