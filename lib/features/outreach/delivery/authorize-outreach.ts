import { z } from "zod";
import { lockAccount } from "@/lib/features/billing";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { CommandContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import { isImportPublishing } from "@/lib/platform/db/import-visibility";
import { enqueueJob, type JobType } from "@/lib/platform/jobs/job";
import type { ContactRules, NotificationAuthorization } from "@/lib/platform/notifications/policy";
import { readSettings, type BusinessSettings } from "@/lib/platform/settings/business-settings";
import { toSuccess } from "@/lib/shared/result";
import { HOUR_MS, MINUTE_MS } from "@/lib/shared/time/units";
import { listDebtors } from "../list-debtors";
import { isOutreachChannelEnabled, listDueOutreach, type DueOutreach } from "../list-due-outreach";
import { recordOutreachAttempt } from "../outreach-attempt-repository";
import { findNextContactTime } from "../policy/contact-hours";
import { evaluateOutreachPolicy, type OutreachChannel } from "../policy/outreach-policy";

const OutreachJobPayload = z.object({ accountId: z.string() });

/** The payload has only `accountId`: content and authorization are evaluated on each attempt. */
export const outreachJobs = {
  email: { name: "overdue_mail", queue: "notifications", payload: OutreachJobPayload },
  call: { name: "overdue_call", queue: "notifications", payload: OutreachJobPayload },
} satisfies Record<OutreachChannel, JobType<unknown>>;

/** Spreads a day's calls. The contact hours of all US zones overlap by almost three hours. */
const CALL_JITTER_MS = 2 * HOUR_MS;

export async function enqueueOutreach(
  db: DbClient,
  { debtor: { id }, channel }: DueOutreach,
  earliestAt: number,
): Promise<void> {
  // An account id ends in random hexadecimal digits.
  const jitterFraction = channel === "call" ? (parseInt(id.slice(-4), 16) || 0) / 0x10000 : 0;
  const runAt = earliestAt + Math.floor(jitterFraction * CALL_JITTER_MS);
  await enqueueJob(db, outreachJobs[channel], { subject: id, payload: { accountId: id }, runAt });
}

export interface AuthorizedOutreach extends DueOutreach, NotificationAuthorization {
  to: string;
  business: BusinessSettings;
  /** For a call: the id of its `dialled` attempt, which already counts toward the weekly limit. */
  attemptId?: number;
}

/** Narrows the policy's `authorization`. Throws unless `applyContactRules` produced it. */
export function getAuthorizedOutreach(
  authorization: NotificationAuthorization,
): AuthorizedOutreach {
  if (!("debtor" in authorization))
    throw new Error(`The ${authorization.category} authorization is not from applyContactRules.`);
  return authorization as AuthorizedOutreach;
}

/** Evaluates the policy under the account's lock. Returns null if nothing may be sent now. */
async function authorizeOutreach(
  context: CommandContext,
  accountId: string,
  channel: OutreachChannel,
): Promise<AuthorizedOutreach | null> {
  const { db, now } = context;
  const business = await readSettings(db);
  if (business.unreviewedBackupAt || !isOutreachChannelEnabled(business, channel)) return null;
  await lockAccount(db, accountId);
  const debtors = await listDebtors(db, { equals: accountId });
  const [due] = await listDueOutreach(context, business, debtors, channel);
  if (!due) return null;
  // A later step of the import may lower this balance or add a hold.
  if (await isImportPublishing(db)) {
    await enqueueOutreach(db, due, now + MINUTE_MS);
    return null;
  }

  const decision = evaluateOutreachPolicy(channel, due.policyInput, now);
  if (decision.ok) return { ...due, ...decision.data, business, category: "collections" };
  const { code: reason } = decision.error;
  if (reason !== due.lastSkipReason)
    await recordOutreachAttempt(context, due, { outcome: "skipped", reason });
  // The next daily run evaluates any other skip reason again.
  const retryAt = reason === "outside_hours" && findNextContactTime(due.policyInput.zones, now);
  if (retryAt) await enqueueOutreach(db, due, retryAt);
  return null;
}

/** Records the attempt before dialing, so that neither a lost response nor a crash repeats it. */
async function authorizeCall(
  context: CommandContext,
  accountId: string,
): Promise<AuthorizedOutreach | null> {
  // Accounts can share a phone number, and the limits also apply per number.
  await context.db.$executeRaw`
    SELECT pg_advisory_xact_lock(hashtext('call ' || phone)) FROM "Account" WHERE id = ${accountId}`;
  const outreach = await authorizeOutreach(context, accountId, "call");
  if (!outreach) return null;
  const attempt = { outcome: "dialled", address: outreach.to } as const;
  return { ...outreach, attemptId: await recordOutreachAttempt(context, outreach, attempt) };
}

/** The notification policy's rules for the `collections` category. */
export const applyContactRules: ContactRules = async (context, { channel, params }) => {
  if (channel !== "email" && channel !== "call") return null;
  const { accountId } = OutreachJobPayload.parse(params);
  const result = await executeCommand(context, async (command) =>
    toSuccess(
      channel === "call"
        ? await authorizeCall(command, accountId)
        : await authorizeOutreach(command, accountId, channel),
    ),
  );
  return result.ok ? result.data : null;
};
