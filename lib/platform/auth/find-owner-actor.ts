import type { UserActor } from "@/lib/platform/context/actor";
import type { DbClient } from "@/lib/platform/db/client";
import { createUserActor } from "./create-actor";

/** The actor for a job that user `id` queued. Null if that user is no longer an owner. */
export async function findOwnerActor(db: DbClient, id: string): Promise<UserActor | null> {
  const user = await db.user.findFirst({
    where: { id, role: "owner" },
    select: { id: true, email: true, name: true, role: true },
  });
  return user && createUserActor({ ...user, sessionId: `job:${id}` });
}
