import { setTimeout as sleep } from "node:timers/promises";
import { getConfig } from "@/lib/platform/config/config";
import type { UserActor } from "@/lib/platform/context/actor";
import type { RootContext } from "@/lib/platform/context/app-context";
import type { Database, DbClient } from "@/lib/platform/db/client";
import type { CodeDelivery } from "@/lib/platform/db/generated/enums";
import { SUCCESS, toSuccess, type Result } from "@/lib/shared/result";
import { SECOND_MS } from "@/lib/shared/time/units";
import { getClientAddresses } from "../client-address";
import { createUserActor } from "../create-actor";
import { nextAuth, withAuthErrorsRethrown } from "../next-auth";
import { replaceSessionCookie } from "../session-cookie";
import { hashSessionToken } from "../session-token";
import { sendSignInCode } from "./send-sign-in-code";
import {
  issueSignInCode,
  redeemSignInCode,
  type CodeRedemption,
  type CodeRequest,
} from "./sign-in-codes";
import { SIGN_IN_ERRORS } from "./sign-in-errors";
import type { SignInContext } from "./sign-in-limits";

/** Covers the mailer's DNS, connection, greeting and socket timeouts. */
const DELIVERY_TIMEOUT_MS = 50 * SECOND_MS;
const POLL_INTERVAL_MS = 250;

export function toSignInContext(
  context: RootContext<unknown>,
  headers: Headers,
): SignInContext<Database> {
  const { AUTH_SECRET, TRUSTED_PROXIES } = getConfig();
  return { ...context, secret: AUTH_SECRET, client: getClientAddresses(headers, TRUSTED_PROXIES) };
}

/** After a double click the browser shows the second response, which must report the first's result. */
async function waitForDelivery(db: DbClient, id: string): Promise<CodeDelivery> {
  for (let waitedMs = 0; waitedMs < DELIVERY_TIMEOUT_MS; waitedMs += POLL_INTERVAL_MS) {
    const row = await db.verificationToken.findUnique({ where: { id } });
    // A deleted row has been redeemed.
    if (row?.delivery !== "pending") return row?.delivery ?? "sent";
    await sleep(POLL_INTERVAL_MS);
  }
  return "failed";
}

/** The result does not depend on whether `email` belongs to a user. */
export async function requestSignInCode(
  context: RootContext<unknown>,
  headers: Headers,
  { next, ...request }: CodeRequest & { next: string },
): Promise<Result> {
  const { db } = context;
  const { email } = request;
  const issuance = await issueSignInCode(toSignInContext(context, headers), request);
  if (!issuance.ok) return issuance;
  const { data } = issuance;
  if (data.status === "duplicate")
    return (await waitForDelivery(db, data.id)) === "sent"
      ? SUCCESS
      : SIGN_IN_ERRORS.deliveryFailed;

  let result: Result = SIGN_IN_ERRORS.deliveryFailed;
  try {
    result = await sendSignInCode(context, { email, next, ...data.credentials });
  } finally {
    const delivery = result.ok ? "sent" : "failed";
    await db.verificationToken.updateMany({ where: { id: data.id }, data: { delivery } });
  }
  // Any other result would reveal that `email` belongs to staff.
  return data.isClientLimited ? SIGN_IN_ERRORS.rateLimited : result;
}

/** Sets the session cookie if the code or link is valid, and returns that session's actor. */
export async function signInWithCode(
  context: RootContext<unknown>,
  headers: Headers,
  redemption: CodeRedemption,
): Promise<Result<UserActor>> {
  const result = await redeemSignInCode(
    { ...toSignInContext(context, headers), ownerEmail: getConfig().OWNER_EMAIL },
    redemption,
  );
  if (!result.ok) return result;
  await replaceSessionCookie(context, result.data);
  // next-auth reads the request's cookies, which do not include the new one.
  const session = await context.db.session.findUniqueOrThrow({
    where: { tokenHash: hashSessionToken(result.data.token) },
  });
  const { id, email, name, role } = await context.db.user.findUniqueOrThrow({
    where: { email: redemption.email },
  });
  return toSuccess(createUserActor({ id, email, name, role, sessionId: session.id }));
}

export async function signOut(): Promise<void> {
  await withAuthErrorsRethrown(() => nextAuth.signOut({ redirect: false, redirectTo: "/" }));
}
