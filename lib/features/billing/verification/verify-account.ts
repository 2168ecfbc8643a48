import { z } from "zod";
import { getCallerNumber } from "@/lib/features/people";
import {
  getDailyFailureLimit,
  listActorFailureLimits,
} from "@/lib/platform/auth/verification-limits";
import type { Actor } from "@/lib/platform/context/actor";
import type { AppContext, CommandContext } from "@/lib/platform/context/app-context";
import { buildPublishedSql } from "@/lib/platform/db/import-visibility";
import { notifyStaff } from "@/lib/platform/notifications/send-notification";
import {
  lockAttemptCounters,
  recordFailedAttempt,
} from "@/lib/platform/rate-limit/failed-attempts";
import type { RateLimit } from "@/lib/platform/rate-limit/rate-limit";
import { BusinessSettings } from "@/lib/platform/settings/business-settings";
import { toFailure, toSuccess, type Result } from "@/lib/shared/result";
import { isSameName } from "@/lib/shared/text/match-name";
import { HOUR_MS } from "@/lib/shared/time/units";
import {
  ACCOUNT_SNAPSHOT_COLUMNS_SQL,
  AccountSnapshotRow,
  getAccountWithSettings,
  SETTINGS_COLUMN_SQL,
  type AccountWithSettings,
} from "../accounts/account-snapshot";
import { verificationAlertNotification } from "../notifications/verification-alert-email";
import { resolveAllocation } from "../state/allocation-cache";
import {
  buildCallerNumberSql,
  buildLinkedAccountIdsSql,
  insertAccountClaim,
} from "./linked-accounts";

/** In a ZIP code with this many accounts, a random `last4` matches with probability 0.001. */
const SMALL_ZIP_MAX_ACCOUNTS = 10;

export const GLOBAL_VERIFICATION_LIMIT: RateLimit = {
  key: "misses:everyone",
  max: 50,
  windowMs: HOUR_MS,
};

/** At least one of `zip` and `dateOfBirth` is set. `dateOfBirth` matches only an account without a ZIP code. */
type DigitAnswers = { last4: string; zip?: string; dateOfBirth?: string; lastName?: string };

export type VerificationAnswers = DigitAnswers | { statementCode: string };

type VerificationContext = CommandContext<Actor> & { channel: string };
type VerificationResult = Result<AccountWithSettings, keyof typeof VERIFICATION_ERRORS>;

/**
 * Calls and users have separate counters. A calling number can be spoofed, so failed attempts on
 * calls must not lock out a customer who is signed in.
 */
export function getAccountVerificationLimit(
  accountId: string,
  actorKind: Actor["kind"],
): RateLimit {
  return getDailyFailureLimit(`${actorKind === "call" ? "account" : "account-web"}:${accountId}`);
}

const VerificationCandidates = z.object({
  settings: BusinessSettings,
  callingNumber: z.string().nullable(),
  zipAccountCount: z.int(),
  linkedIds: z.array(z.string()),
  matches: z.array(AccountSnapshotRow),
});

const VERIFICATION_ERRORS = {
  // One error for wrong answers, an unknown account, several matches and a lock, so that a guesser cannot distinguish them.
  NOT_VERIFIED: toFailure(
    "NOT_VERIFIED",
    "Those details could not be confirmed. Check them and try again, or give the statement code from a statement or receipt. After three tries checks pause for a while, and you can ask for a callback instead.",
  ),
  LAST_NAME_REQUIRED: toFailure(
    "LAST_NAME_REQUIRED",
    "Please also give the last name on the account, together with the same details.",
  ),
};

async function loadVerificationCandidates(
  { db, actor }: AppContext,
  { zip, last4, dateOfBirth }: DigitAnswers,
): Promise<z.infer<typeof VerificationCandidates>> {
  const [row] = await db.$queryRaw<unknown[]>`
    SELECT ${SETTINGS_COLUMN_SQL}, ${buildCallerNumberSql(actor)} AS "callingNumber", ARRAY(${buildLinkedAccountIdsSql(actor)}) AS "linkedIds",
      (SELECT count(*)::int FROM (
        SELECT FROM "Account" WHERE zip = ${zip ?? null} LIMIT ${SMALL_ZIP_MAX_ACCOUNTS + 1}) sample) AS "zipAccountCount",
      (SELECT coalesce(json_agg(found), '[]') FROM (
        SELECT ${ACCOUNT_SNAPSHOT_COLUMNS_SQL} FROM "Account" a WHERE ${buildPublishedSql("a")} AND a.id IN (
          SELECT id FROM "Account" WHERE zip = ${zip ?? null} AND last4 = ${last4}
          UNION ALL SELECT id FROM "Account" held WHERE zip IS NULL AND last4 = ${last4}
            AND (SELECT "dateOfBirth" FROM "Person" WHERE id = held."holderId") = ${dateOfBirth ?? null})) found) AS matches`;
  return VerificationCandidates.parse(row);
}

/** The only matching candidate. Unless `isNameNeeded`, `lastName` only selects among several. */
function selectUniqueAccount(
  candidates: AccountSnapshotRow[],
  lastName: string | undefined,
  isNameNeeded: boolean,
): AccountSnapshotRow | undefined {
  const usesName = lastName !== undefined && (isNameNeeded || candidates.length > 1);
  const [first, ...others] = usesName
    ? candidates.filter((candidate) => isSameName(candidate.lastName, lastName))
    : candidates;
  return others.length === 0 ? first : undefined;
}

/** The transaction must commit on a failure too, because it counts the failed attempt. */
export function verifyAccount(
  context: VerificationContext,
  answers: VerificationAnswers,
): Promise<VerificationResult> {
  return "statementCode" in answers
    ? verifyByStatementCode(context, answers.statementCode)
    : verifyByDigits(context, answers);
}

/** `claimCode` is random and long enough to identify any account, linked or not. */
async function verifyByStatementCode(
  context: VerificationContext,
  claimCode: string,
): Promise<VerificationResult> {
  const { db, actor, now } = context;
  const actorLimits = listActorFailureLimits(actor, await getCallerNumber(context));
  const chargedLimits = [
    ...actorLimits,
    ...(actor.kind === "call" ? [GLOBAL_VERIFICATION_LIMIT] : []),
  ];
  const counters = await lockAttemptCounters(db, chargedLimits, now);
  if (actorLimits.some((limit) => counters.isExhausted(limit)))
    return VERIFICATION_ERRORS.NOT_VERIFIED;
  const account = await db.account.findUnique({ where: { claimCode }, select: { id: true } });
  if (!account) return rejectAttempt(context, chargedLimits, counters);
  if (actor.kind === "user") await insertAccountClaim({ ...context, actor }, account.id);
  return recordVerification(context, await getAccountWithSettings(db, account.id));
}

/**
 * `last4` and `zip` are a weak key, so a user is matched only against their linked accounts. A
 * caller who is not linked must add `lastName`, unless they give only a ZIP code that is small and
 * under its failure limit.
 */
async function verifyByDigits(
  context: VerificationContext,
  answers: DigitAnswers,
): Promise<VerificationResult> {
  const { db, actor, now } = context;
  const { settings, callingNumber, zipAccountCount, linkedIds, matches } =
    await loadVerificationCandidates(context, answers);
  const isCall = actor.kind === "call";
  const toAccountLimit = (id: string): RateLimit => getAccountVerificationLimit(id, actor.kind);
  const actorLimits = listActorFailureLimits(actor, callingNumber);
  const zipLimit = getDailyFailureLimit(`zip:${answers.zip ?? "none"}`);
  const chargedLimits = [
    ...actorLimits,
    ...linkedIds.map(toAccountLimit),
    ...(isCall ? [zipLimit, GLOBAL_VERIFICATION_LIMIT] : []),
  ];
  const counters = await lockAttemptCounters(
    db,
    [...chargedLimits, ...matches.map(({ id }) => toAccountLimit(id))],
    now,
  );
  if (actorLimits.some((limit) => counters.isExhausted(limit)))
    return VERIFICATION_ERRORS.NOT_VERIFIED;

  const unlockedMatches = matches.filter(({ id }) => !counters.isExhausted(toAccountLimit(id)));
  const linkedMatches = unlockedMatches.filter(({ id }) => linkedIds.includes(id));
  const isKeyWeak =
    answers.dateOfBirth !== undefined ||
    zipAccountCount > SMALL_ZIP_MAX_ACCOUNTS ||
    counters.isExhausted(zipLimit);
  const isNameNeeded =
    isCall &&
    (counters.isExhausted(GLOBAL_VERIFICATION_LIMIT) || (linkedMatches.length === 0 && isKeyWeak));
  if (isNameNeeded && answers.lastName === undefined) {
    // This error tells a linked caller that the answers do not match, so it counts as an attempt.
    if (linkedIds.length > 0 && !counters.isExhausted(GLOBAL_VERIFICATION_LIMIT))
      await recordFailedAttempt(db, [...actorLimits, ...linkedIds.map(toAccountLimit)]);
    return VERIFICATION_ERRORS.LAST_NAME_REQUIRED;
  }

  const account = selectUniqueAccount(
    isCall && linkedMatches.length === 0 ? matches : linkedMatches,
    answers.lastName,
    isNameNeeded,
  );
  return account && unlockedMatches.includes(account)
    ? recordVerification(context, {
        account: await resolveAllocation(db, account),
        business: settings,
      })
    : rejectAttempt(context, chargedLimits, counters);
}

async function recordVerification(
  { db, actor, now, channel }: VerificationContext,
  snapshot: AccountWithSettings,
): Promise<VerificationResult> {
  await db.verification.create({
    select: { id: true },
    data: {
      accountId: snapshot.account.id,
      sessionId: actor.sessionId,
      channel,
      at: new Date(now),
    },
  });
  return toSuccess(snapshot);
}

/** Increments `chargedLimits`, whose values before this attempt are in `counters`. */
async function rejectAttempt(
  context: VerificationContext,
  chargedLimits: RateLimit[],
  counters: Awaited<ReturnType<typeof lockAttemptCounters>>,
): Promise<VerificationResult> {
  await recordFailedAttempt(context.db, chargedLimits);
  if (
    context.actor.kind === "call" &&
    counters.count(GLOBAL_VERIFICATION_LIMIT) + 1 === GLOBAL_VERIFICATION_LIMIT.max
  )
    await notifyStaff(context, verificationAlertNotification, {
      subject: GLOBAL_VERIFICATION_LIMIT.key,
      params: { failureCount: GLOBAL_VERIFICATION_LIMIT.max },
    });
  return VERIFICATION_ERRORS.NOT_VERIFIED;
}
