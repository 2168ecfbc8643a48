import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { Actor, UserActor } from "@/lib/platform/context/actor";
import type { CommandContext, RootContext } from "@/lib/platform/context/app-context";
import { Prisma } from "@/lib/platform/db/generated/client";
import { buildPublishedSql } from "@/lib/platform/db/import-visibility";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { consumeRateLimit } from "@/lib/platform/rate-limit/rate-limit";
import { SUCCESS, toFailure, toFieldFailure, type Result } from "@/lib/shared/result";
import { normalizeCode } from "@/lib/shared/text/reference";
import { HOUR_MS } from "@/lib/shared/time/units";
import { accountClaimedEvent } from "../events";

/** A subquery for the caller's number, which is null unless Studio has reported the call. */
export function buildCallerNumberSql({ sessionId }: Actor): Prisma.Sql {
  return Prisma.sql`(SELECT number FROM "Call" WHERE id = ${sessionId})`;
}

/** A query for the ids of the accounts linked to `actor` by email, by a claim or by calling number. */
export function buildLinkedAccountIdsSql(actor: Actor): Prisma.Sql {
  if (actor.kind === "bill_link") return Prisma.sql`SELECT ${actor.id}::text`;
  return actor.kind === "call"
    ? Prisma.sql`
        SELECT id FROM "Account" a WHERE phone = ${buildCallerNumberSql(actor)} AND ${buildPublishedSql("a")}
        UNION SELECT a.id FROM "PersonPhone" p JOIN "Account" a ON a."holderId" = p."personId"
          WHERE p.phone = ${buildCallerNumberSql(actor)} AND ${buildPublishedSql("a")}`
    : Prisma.sql`
        SELECT id FROM "Account" a WHERE email = ${actor.email} AND ${buildPublishedSql("a")}
        UNION SELECT "accountId" FROM "AccountClaim" WHERE "userId" = ${actor.id}`;
}

export const INVALID_CLAIM_CODE_MESSAGE =
  "That code isn't one of ours. Check it against your statement.";

/** Links the account with this claim `code` to the user, who must still verify. */
export async function claimAccount(
  rootContext: RootContext<UserActor>,
  code: string,
): Promise<Result> {
  const { actor, now } = rootContext;
  // Outside the command, whose failure would roll back the count.
  const limit = { key: `claims:${actor.id}`, max: 10, windowMs: HOUR_MS };
  if (!(await consumeRateLimit(rootContext.db, limit, now)))
    return toFailure("RATE_LIMITED", "There have been too many tries. Try again in an hour.");
  return executeCommand(rootContext, async (context) => {
    const account = await context.db.account.findUnique({
      where: { claimCode: normalizeCode(code) },
    });
    if (!account) return toFieldFailure("code", INVALID_CLAIM_CODE_MESSAGE);
    await insertAccountClaim(context, account.id);
    return SUCCESS;
  });
}

/** Links `accountId` to the actor's login. Idempotent. */
export async function insertAccountClaim(
  context: CommandContext<UserActor>,
  accountId: string,
): Promise<void> {
  const { count } = await context.db.accountClaim.createMany({
    data: { accountId, userId: context.actor.id, claimedAt: new Date(context.now) },
    skipDuplicates: true,
  });
  if (count === 1)
    await emitEvent(context, accountClaimedEvent, { subject: accountId, payload: {} });
}
