import { findStoppedAccountIds } from "@/lib/features/billing";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import type { OutreachAttempt } from "@/lib/platform/db/generated/client";
import type { BusinessSettings } from "@/lib/platform/settings/business-settings";
import { toCalendarDate } from "@/lib/shared/time/calendar-date";
import { getZoneClock } from "@/lib/shared/time/zone-clock";
import type { Debtor } from "./list-debtors";
import { inferCustomerTimeZones } from "./policy/customer-time-zones";
import type { OutreachChannel, OutreachPolicyInput } from "./policy/outreach-policy";
import { getRecentCallsByAccount } from "./policy/recent-calls";
import { findReminderStep, listReminderTriggers } from "./reminder-sequence";
import { encodeReminderStep, parseReminderStep, type ReminderStep } from "./reminder-step";

/** A step that is due and not yet sent. `evaluateOutreachPolicy` decides whether it may be sent. */
export interface DueOutreach {
  debtor: Debtor;
  channel: OutreachChannel;
  step: ReminderStep;
  policyInput: OutreachPolicyInput;
  /** The `reason` of the latest skipped attempt for this step. */
  lastSkipReason: string | null;
}

export function isOutreachChannelEnabled(
  business: BusinessSettings,
  channel: OutreachChannel,
): boolean {
  return channel === "email" ? business.sendsReminders : business.placesCalls;
}

type LatestAttempt = Pick<OutreachAttempt, "accountId" | "at" | "outcome" | "about" | "reason">;

/** Returns each account's latest attempt per outcome and kind of step, except calls `not_placed`. */
function listLatestAttempts(
  db: DbClient,
  ids: string[],
  channel: OutreachChannel,
): Promise<LatestAttempt[]> {
  return db.$queryRaw<LatestAttempt[]>`
    SELECT DISTINCT ON ("accountId", outcome, kind) "accountId", at, outcome::text, about, reason
    FROM "OutreachAttempt" c, substring(about FROM '^([a-z]+):') AS kind
    WHERE "accountId" = ANY(${ids}) AND channel = ${channel}::"OutreachChannel" AND "followsId" IS NULL
      AND NOT EXISTS (SELECT FROM "OutreachAttempt" WHERE "followsId" = c.id AND outcome = 'not_placed')
    ORDER BY "accountId", outcome, kind, id DESC`;
}

/** Shared by the preview, the daily run and the contact rules, so that they agree. */
export async function listDueOutreach(
  { db, now }: AppContext<unknown>,
  business: BusinessSettings,
  debtors: Debtor[],
  channel: OutreachChannel,
): Promise<DueOutreach[]> {
  const clock = getZoneClock(business.timeZone);
  const toLocalDate = (instant: Date): string => toCalendarDate(clock.wallAt(instant.getTime()));
  const calendar = { today: toLocalDate(new Date(now)), toLocalDate };
  const candidates = debtors
    .map((debtor) => ({
      debtor,
      triggers: listReminderTriggers(debtor, business.currency, calendar),
    }))
    .filter(({ triggers }) => triggers.length > 0);
  if (candidates.length === 0) return [];

  const candidateIds = candidates.map(({ debtor }) => debtor.id);
  const attemptsByAccount = Map.groupBy(
    await listLatestAttempts(db, candidateIds, channel),
    ({ accountId }) => accountId,
  );
  const dueSteps = candidates.flatMap(({ debtor, triggers }) => {
    const attempts = attemptsByAccount.get(debtor.id) ?? [];
    const sent = attempts
      .filter(({ outcome }) => outcome !== "skipped")
      .sort((left, right) => right.at.getTime() - left.at.getTime())
      .map(({ at, about }) => ({ date: toLocalDate(at), step: parseReminderStep(about) }));
    const step = findReminderStep({ triggers, sent }, channel, business, calendar.today);
    return step ? [{ debtor, step, attempts }] : [];
  });
  if (dueSteps.length === 0) return [];

  const ids = dueSteps.map(({ debtor }) => debtor.id);
  const stoppedIds = await findStoppedAccountIds(db, ids, channel);
  const calls = channel === "call" ? await getRecentCallsByAccount(db, ids, now) : null;
  return dueSteps.map(({ debtor, step, attempts }): DueOutreach => {
    const skip = attempts.find(({ about }) => about === encodeReminderStep(step));
    const policyInput = {
      email: debtor.email,
      phone: debtor.phone,
      zones: inferCustomerTimeZones(debtor, business),
      holds: debtor.holds,
      isContactStopped: stoppedIds.has(debtor.id),
      payment: debtor.payment,
      hasCallConsent: debtor.callConsentAt !== null,
      callsPerWeek: business.callsPerWeek,
      ...(calls?.get(debtor.id) ?? { calledAt: [], spokeAt: null }),
    };
    return { debtor, channel, step, policyInput, lastSkipReason: skip?.reason ?? null };
  });
}
