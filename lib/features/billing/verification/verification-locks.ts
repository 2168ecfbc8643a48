import { z } from "zod";
import {
  getPhoneFailureLimit,
  getSessionFailureLimit,
  getUserFailureLimit,
} from "@/lib/platform/auth/verification-limits";
import type { UserActor } from "@/lib/platform/context/actor";
import type { AppContext, RootContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { lockAttemptCounters } from "@/lib/platform/rate-limit/failed-attempts";
import type { RateLimit } from "@/lib/platform/rate-limit/rate-limit";
import { SUCCESS, type Result } from "@/lib/shared/result";
import type { AccountSnapshot } from "../accounts/account-snapshot";
import { executeAccountCommand } from "../accounts/execute-account-command";
import { accountUnlockedEvent } from "../events";
import { getBillLinkFailureLimit } from "./bill-link";
import { getAccountVerificationLimit } from "./verify-account";

type AccountHolder = Pick<AccountSnapshot, "id" | "email" | "phone">;
type LabeledRateLimit = RateLimit & { label: string };

export type VerificationFailureCounter = LabeledRateLimit & {
  count: number;
  resetsAt: Date;
  isLocked: boolean;
};

const LinkedUser = z.object({
  id: z.string(),
  email: z.string(),
  sessions: z.array(z.object({ id: z.string() })),
});
type LinkedUser = z.infer<typeof LinkedUser>;

/** The users linked to an account by its email or by a claim. */
export async function listLinkedUsers(
  db: DbClient,
  { id, email }: AccountHolder,
): Promise<LinkedUser[]> {
  const rows = await db.$queryRaw`
    SELECT id, email,
      (SELECT coalesce(json_agg(json_build_object('id', s.id)), '[]') FROM "Session" s WHERE s."userId" = u.id) AS sessions
    FROM "User" u WHERE id IN (
      SELECT id FROM "User" WHERE email = ${email}
      UNION SELECT "userId" FROM "AccountClaim" WHERE "accountId" = ${id})
    ORDER BY email`;
  return LinkedUser.array().parse(rows);
}

/** The nonzero counters that can lock the account's holder out of verification. */
export async function listVerificationFailureCounters(
  { db, now }: AppContext,
  account: AccountHolder,
): Promise<VerificationFailureCounter[]> {
  const otherPhones = await db.personPhone.findMany({
    where: { person: { heldAccount: { id: account.id } } },
  });
  const limits: LabeledRateLimit[] = [
    { ...getAccountVerificationLimit(account.id, "call"), label: "This account, by phone" },
    { ...getAccountVerificationLimit(account.id, "user"), label: "This account, online" },
    { ...getBillLinkFailureLimit(account.id), label: "Its bill links and QR codes" },
    ...(account.phone
      ? [{ ...getPhoneFailureLimit(account.phone), label: "Calls from its number" }]
      : []),
    ...otherPhones.map(({ phone }) => ({
      ...getPhoneFailureLimit(phone),
      label: `Calls from ${phone}`,
    })),
    ...(await listLinkedUsers(db, account)).flatMap(({ id, email, sessions }) => [
      { ...getUserFailureLimit(id), label: `The login ${email}` },
      ...sessions.map((session) => ({
        ...getSessionFailureLimit(id, session.id),
        label: `A sign-in of ${email}`,
      })),
    ]),
  ];
  const rows = await db.rateLimit.findMany({
    where: {
      key: { in: limits.map(({ key }) => key) },
      count: { gt: 0 },
      resetsAt: { gt: new Date(now) },
    },
  });
  return limits.flatMap((limit) => {
    const row = rows.find(({ key }) => key === limit.key);
    return row ? [{ ...limit, ...row, isLocked: row.count >= limit.max }] : [];
  });
}

export function resetVerificationLocks(
  rootContext: RootContext<UserActor>,
  accountId: string,
  { note }: { note: string },
): Promise<Result> {
  return executeAccountCommand(rootContext, accountId, async (context, { account }) => {
    const counters = await listVerificationFailureCounters(context, account);
    if (counters.length === 0) return SUCCESS;
    // Locks the rows in the same order as `verifyAccount`, which prevents a deadlock.
    await lockAttemptCounters(context.db, counters, context.now);
    await context.db.rateLimit.updateMany({
      where: { key: { in: counters.map(({ key }) => key) } },
      data: { count: 0 },
    });
    const payload = { cleared: counters.map(({ label }) => label).join(", "), note };
    await emitEvent(context, accountUnlockedEvent, { subject: accountId, payload });
    return SUCCESS;
  });
}
