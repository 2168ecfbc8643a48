// A payload is what a visitor entered before requesting a code. It is stored with that code, so it
// reaches any device that redeems the code or its link, and no session that redeems another.
import type { UserActor } from "@/lib/platform/context/actor";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import type { VerificationToken } from "@/lib/platform/db/generated/client";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { hashSessionToken } from "../session-token";

const PAYLOAD_LIFETIME_MS = 15 * MINUTE_MS;

/** Not an email address, so a row with this `identifier` cannot be redeemed. */
function toIdentifier(sessionId: string): string {
  return `session:${sessionId}`;
}

/** Copies a redeemed code's `payload` to a row for the new session, which is pruned at its expiry. */
export async function transferSignInPayload(
  db: DbClient,
  { payload }: VerificationToken,
  sessionToken: string,
  now: number,
): Promise<void> {
  if (payload === null) return;
  const { id } = await db.session.findUniqueOrThrow({
    where: { tokenHash: hashSessionToken(sessionToken) },
  });
  const expires = new Date(now + PAYLOAD_LIFETIME_MS);
  await db.verificationToken.create({
    data: { identifier: toIdentifier(id), token: "", expires, payload },
  });
}

/** Returns the unexpired payload of the code that created the actor's session, or null. */
export async function findSignInPayload({
  db,
  actor,
  now,
}: AppContext<UserActor>): Promise<unknown> {
  const row = await db.verificationToken.findFirst({
    where: { identifier: toIdentifier(actor.sessionId), expires: { gt: new Date(now) } },
  });
  return row?.payload ?? null;
}
