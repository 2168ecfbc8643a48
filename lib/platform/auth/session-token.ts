import { createHash, createHmac, randomUUID } from "node:crypto";
import { z } from "zod";
import type { SignedInUser } from "@/lib/platform/context/actor";
import type { SignInMethod } from "@/lib/platform/context/identification";
import { deriveKey } from "@/lib/platform/crypto/encryptor";
import type { Database, DbClient } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import { runPoolQuery } from "@/lib/platform/db/run-pool-query";
import { DAY_MS, MINUTE_MS } from "@/lib/shared/time/units";

export const SIGN_IN_LIFETIME_MS = 14 * DAY_MS;

const BILL_LINK_SESSION_LIFETIME_MS = 30 * MINUTE_MS;

/** How long after a sign-in a repeat of its request receives the same session. */
export const REPLAY_WINDOW_MS = 2 * MINUTE_MS;

/** A form's idempotency key. It must be unguessable, because a repeat returns a session. */
export const SignInIdempotencyKey = z.string().min(16).max(100).optional();

export interface SessionCookie {
  token: string;
  expires: Date;
}

/** The stored form of a cookie's token. A token has at least 122 random bits, so it needs no salt. */
export function hashSessionToken(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}

/**
 * On a double click the browser discards the first response and its cookie. The token is therefore
 * a function of the request, so that the repeat can return it although only its hash is stored.
 * Without a `nonce` the token is random.
 */
export function deriveSessionToken(
  secret: string,
  request: { email: string; credential: string; nonce?: string },
): string {
  return createHmac("sha256", deriveKey(secret, "session tokens"))
    .update(JSON.stringify([request.email, request.credential, request.nonce ?? randomUUID()]))
    .digest("base64url");
}

export async function createSession(
  db: DbClient,
  userId: string,
  signInMethod: SignInMethod,
  now: number,
  token: string = randomUUID(),
): Promise<SessionCookie> {
  const expires = new Date(now + SIGN_IN_LIFETIME_MS);
  await db.session.create({
    data: { tokenHash: hashSessionToken(token), userId, signInMethod, expires },
  });
  return { token, expires };
}

/** Creates a session that has no login, and that can do only billing for `account`. */
export async function createBillLinkSession(
  db: DbClient,
  { id: accountId, email: accountEmail }: { id: string; email: string | null },
  signInMethod: SignInMethod,
  now: number,
): Promise<SessionCookie & { id: string }> {
  const token = randomUUID();
  const expires = new Date(now + BILL_LINK_SESSION_LIFETIME_MS);
  const { id } = await db.session.create({
    data: { tokenHash: hashSessionToken(token), accountId, accountEmail, signInMethod, expires },
  });
  return { id, token, expires };
}

/** The session with this `token`, if it was created within `REPLAY_WINDOW_MS` and still exists. */
export async function findRecentSession(
  db: DbClient,
  token: string,
  now: number,
): Promise<SessionCookie | null> {
  const earliestExpiry = new Date(now - REPLAY_WINDOW_MS + SIGN_IN_LIFETIME_MS);
  const session = await db.session.findFirst({
    where: { tokenHash: hashSessionToken(token), expires: { gt: earliestExpiry } },
  });
  return session && { token, expires: session.expires };
}

/** The login of the unexpired session with this `token`. It writes nothing. */
export async function findSessionUser(
  db: Database,
  token: string,
  now: number,
): Promise<SignedInUser | null> {
  const { rows } = await runPoolQuery<SignedInUser>(
    db,
    Prisma.sql`
      SELECT u.id, u.email, u.name, u.role::text, s.id AS "sessionId"
      FROM "Session" s JOIN "User" u ON u.id = s."userId"
      WHERE s."tokenHash" = ${hashSessionToken(token)} AND s.expires > ${new Date(now)}`,
  );
  return rows[0] ?? null;
}

/** Idempotent: a cookie can outlive its row, as when a member of staff is removed. */
export async function deleteSession(db: DbClient, token: string): Promise<void> {
  await db.session.deleteMany({ where: { tokenHash: hashSessionToken(token) } });
}
