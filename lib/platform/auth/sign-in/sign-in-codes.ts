// Anybody can request codes for any address and guess at them, so neither may lock its holder out:
// - Each email has a link whose token is too long to guess, and which no attempt limit applies to.
// - A new email does not invalidate earlier ones.
// - An address's limits reject a request only while that address has an unexpired link.
import { createHash, randomBytes, randomInt } from "node:crypto";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import { TEAM_ROLES } from "@/lib/platform/context/actor";
import type { Database, DbClient, DbTransaction } from "@/lib/platform/db/client";
import type { VerificationToken } from "@/lib/platform/db/generated/client";
import { toJsonColumn } from "@/lib/platform/db/json-column";
import { runTransaction } from "@/lib/platform/db/transaction";
import { consumeRateLimit } from "@/lib/platform/rate-limit/rate-limit";
import { toSuccess, type Result } from "@/lib/shared/result";
import { MINUTE_MS } from "@/lib/shared/time/units";
import {
  createSession,
  deriveSessionToken,
  findRecentSession,
  type SessionCookie,
} from "../session-token";
import { completeSignIn } from "./complete-sign-in";
import { SIGN_IN_ERRORS } from "./sign-in-errors";
import { consumeClientLimit, getDailyCodeLimit, type SignInContext } from "./sign-in-limits";
import { transferSignInPayload } from "./sign-in-payload";

export const CODE_LIFETIME_MINUTES = 15;

/** Five attempts at eight digits succeed with probability 1 in 20 million. */
export const MAX_CODE_ATTEMPTS = 5;

export const MAX_ACTIVE_CODES = 5;

interface SignInCredentials {
  /** Null after the address's daily limit, which bounds guessing. The link still works. */
  code: string | null;
  linkToken: string;
}

type CodeIssuance =
  | { status: "duplicate"; id: string }
  | { status: "issued"; id: string; credentials: SignInCredentials; isClientLimited: boolean };

export interface CodeRequest {
  email: string;
  nonce?: string;
  /** Returned by `findSignInPayload` in the session that this code creates. */
  payload?: object;
}

export interface CodeRedemption {
  email: string;
  /** The typed code, or the token in the emailed link. */
  credential: { type: "code" | "link"; value: string };
  nonce?: string;
}

function hashCredential(value: string, secret: string): string {
  return createHash("sha256").update(`${value}${secret}`).digest("hex");
}

/** Serializes issuing and redeeming for `email` until the transaction ends. */
async function lockEmailAddress(tx: DbTransaction, email: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${`sign-in ${email}`}))`;
}

export async function isStaffAddress(db: DbClient, email: string): Promise<boolean> {
  return (await db.user.count({ where: { email, role: { in: TEAM_ROLES } } })) > 0;
}

/** Stores new credentials for the caller to send, unless `nonce` repeats an earlier request. */
export function issueSignInCode(
  context: SignInContext<Database>,
  request: CodeRequest,
): Promise<Result<CodeIssuance>> {
  const { now, secret } = context;
  const { email, nonce } = request;
  const payload = request.payload && toJsonColumn(request.payload);
  // A failure also commits, so that it counts toward the rate limits.
  return runTransaction<Result<CodeIssuance>>(context.db, async (tx) => {
    await lockEmailAddress(tx, email);
    const active = await tx.verificationToken.findMany({
      where: { identifier: email, expires: { gt: new Date(now) } },
    });
    const original = active.find(
      ({ idempotencyKey, delivery }) => idempotencyKey === nonce && delivery !== "failed",
    );
    // After Back, the same form can be submitted with corrected values.
    if (original && payload)
      await tx.verificationToken.updateMany({ where: { id: original.id }, data: { payload } });
    if (original) return toSuccess({ status: "duplicate", id: original.id });

    // Any client on the business's network can exhaust its limit, so staff addresses are exempt.
    const isClientLimited = !(await consumeClientLimit({ ...context, db: tx }, "codes"));
    if (isClientLimited && !(await isStaffAddress(tx, email))) return SIGN_IN_ERRORS.rateLimited;
    // A failed delivery gave the holder no link. It counts only where no client limit bounds retries.
    const linkCount = active.filter(
      ({ delivery }) => isClientLimited || delivery !== "failed",
    ).length;
    if (linkCount >= MAX_ACTIVE_CODES) return SIGN_IN_ERRORS.rateLimited;
    const hasCode = await consumeRateLimit(tx, getDailyCodeLimit(secret, email), now);
    if (!hasCode && linkCount > 0) return SIGN_IN_ERRORS.rateLimited;

    const code = String(randomInt(10 ** 8)).padStart(8, "0");
    const linkToken = randomBytes(24).toString("base64url");
    const { id } = await tx.verificationToken.create({
      data: {
        identifier: email,
        token: hashCredential(code, secret),
        tries: hasCode ? 0 : MAX_CODE_ATTEMPTS,
        linkHash: hashCredential(linkToken, secret),
        idempotencyKey: nonce,
        delivery: "pending",
        payload,
        expires: new Date(now + CODE_LIFETIME_MINUTES * MINUTE_MS),
      },
    });
    const credentials = { code: hasCode ? code : null, linkToken };
    return toSuccess({ status: "issued", id, credentials, isClientLimited });
  });
}

/** A code is compared with every active code of `email`, and increments `tries` on each. */
async function findCodeByCredential(
  { db, now, secret }: SignInContext,
  { email, credential }: CodeRedemption,
): Promise<VerificationToken | null> {
  const hash = hashCredential(credential.value, secret);
  const active = { identifier: email, expires: { gt: new Date(now) } };
  if (credential.type === "link")
    return db.verificationToken.findFirst({ where: { ...active, linkHash: hash } });
  const candidates = await db.verificationToken.updateManyAndReturn({
    where: { ...active, tries: { lt: MAX_CODE_ATTEMPTS } },
    data: { tries: { increment: 1 } },
  });
  return candidates.find(({ token }) => token === hash) ?? null;
}

/** Exchanges a code or link for a session, and invalidates all of the address's codes and links. */
export async function redeemSignInCode(
  context: SignInContext<Database> & { ownerEmail?: string },
  redemption: CodeRedemption,
): Promise<Result<SessionCookie>> {
  const { now, secret, ownerEmail } = context;
  const { email, credential, nonce } = redemption;
  if (credential.type === "code" && !(await consumeClientLimit(context, "tries")))
    return SIGN_IN_ERRORS.rateLimited;
  const token = deriveSessionToken(secret, { email, credential: credential.value, nonce });
  const result = await executeCommand(context, async (command) => {
    const tx = command.db;
    await lockEmailAddress(tx, email);
    const replayed = await findRecentSession(tx, token, now);
    if (replayed) return toSuccess(replayed);
    const code = await findCodeByCredential({ ...context, db: tx }, redemption);
    // Not a failure, which would roll back the increment of `tries`.
    if (!code) return toSuccess(null);

    await tx.verificationToken.deleteMany({ where: { identifier: email } });
    await tx.rateLimit.deleteMany({ where: { key: getDailyCodeLimit(secret, email).key } });
    const emailVerified = new Date(now);
    const user = await tx.user.upsert({
      where: { email },
      create: { email, emailVerified },
      update: { emailVerified },
    });
    await completeSignIn(command, { email, ownerEmail });
    const method = credential.type === "code" ? "email_code" : "email_link";
    const session = await createSession(tx, user.id, method, now, token);
    await transferSignInPayload(tx, code, token, now);
    return toSuccess(session);
  });
  if (!result.ok) return result;
  if (result.data) return toSuccess(result.data);
  return credential.type === "code" ? SIGN_IN_ERRORS.invalidCode : SIGN_IN_ERRORS.invalidLink;
}
