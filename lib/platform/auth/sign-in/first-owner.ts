import { createHmac, randomBytes } from "node:crypto";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { CommandContext, RootContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { ownerCreatedEvent } from "@/lib/platform/events/platform-events";
import { toFailure, toSuccess, type Result } from "@/lib/shared/result";
import { DAY_MS } from "@/lib/shared/time/units";
import {
  createSession,
  deriveSessionToken,
  findRecentSession,
  type SessionCookie,
} from "../session-token";

/** Contains no "@", so it cannot collide with a sign-in code's identifier. */
const TOKEN_IDENTIFIER = "first-owner";

const STALE_LINK_ERROR = toFailure(
  "LINK_STALE",
  "This link has been used or replaced. While there is no owner, each start prints a new one.",
);

function hashOwnerToken(token: string, secret: string): string {
  return createHmac("sha256", secret).update(token).digest("hex");
}

export async function hasOwner(db: DbClient): Promise<boolean> {
  return (await db.user.count({ where: { role: "owner" } })) > 0;
}

/** Returns a single-use URL that invalidates any earlier one, or null if an owner exists. */
export async function issueOwnerLink(
  db: DbClient,
  { url, secret }: { url: string; secret: string },
): Promise<string | null> {
  if (await hasOwner(db)) return null;
  const token = randomBytes(32).toString("base64url");
  const stored = { token: hashOwnerToken(token, secret), expires: new Date(Date.now() + DAY_MS) };
  await db.verificationToken.upsert({
    where: { id: TOKEN_IDENTIFIER },
    create: { id: TOKEN_IDENTIFIER, identifier: TOKEN_IDENTIFIER, ...stored },
    update: stored,
  });
  return `${url}/first-owner?token=${token}`;
}

/** Returns the new owner's id, or null if there is already an owner. */
export async function promoteFirstOwner(
  context: CommandContext<unknown>,
  email: string,
): Promise<string | null> {
  if (await hasOwner(context.db)) return null;
  const owner = await context.db.user.upsert({
    where: { email },
    create: { email, role: "owner" },
    update: { role: "owner" },
  });
  const actor = { kind: "user", id: owner.id } as const;
  await emitEvent({ ...context, actor }, ownerCreatedEvent, { subject: owner.id, payload: {} });
  return owner.id;
}

/** Consumes the link's `token` and returns the owner's session. Fails if it is invalid, used or expired. */
export function claimOwnership(
  rootContext: RootContext<unknown>,
  { token, secret, email, nonce }: { token: string; secret: string; email: string; nonce?: string },
): Promise<Result<SessionCookie>> {
  const sessionToken = deriveSessionToken(secret, { email, credential: token, nonce });
  return executeCommand(rootContext, async (context): Promise<Result<SessionCookie>> => {
    const { db, now } = context;
    const where = {
      identifier: TOKEN_IDENTIFIER,
      token: hashOwnerToken(token, secret),
      expires: { gt: new Date(now) },
    };
    // A concurrent repeat blocks on this row, and then finds the first request's session.
    const { count } = await db.verificationToken.deleteMany({ where });
    if (count === 0) {
      const session = await findRecentSession(db, sessionToken, now);
      return session ? toSuccess(session) : STALE_LINK_ERROR;
    }
    const ownerId = await promoteFirstOwner(context, email);
    if (ownerId === null) return STALE_LINK_ERROR;
    return toSuccess(await createSession(db, ownerId, "setup_link", now, sessionToken));
  });
}
