import { randomUUID } from "node:crypto";
import { createUserActor } from "@/lib/platform/auth/create-actor";
import type { Actor, Role } from "@/lib/platform/context/actor";
import type { Database } from "@/lib/platform/db/client";

export interface NewUser {
  /** Null creates a user with an incomplete profile. */
  name?: string | null;
  email?: string;
  role?: Role;
}

/** Inserts a user and its person, and returns an authenticated actor. */
export async function createTestUser(
  db: Database,
  { name = "Jordan Lee", email = `${randomUUID()}@example.com`, role = "customer" }: NewUser = {},
) {
  const people = { create: name === null ? [] : [{ name, email, isSelf: true }] };
  const { id } = await db.user.create({ data: { email, name, role, people } });
  return createUserActor({ id, email, name, role, sessionId: randomUUID() });
}

/** Returns `actor` with a new runtime session id. */
export function withNewSession(actor: Actor) {
  return createUserActor({ ...actor, sessionId: randomUUID() });
}
