import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import { STAFF_ROLES } from "@/lib/platform/context/actor";
import type { CommandContext, RootContext } from "@/lib/platform/context/app-context";
import {
  defineJobHandler,
  enqueueJob,
  PermanentJobError,
  type JobHandler,
} from "@/lib/platform/jobs/job";
import { readSettings } from "@/lib/platform/settings/business-settings";
import type { Mailer } from "./mailer";
import { authorizeNotification, type ContactRules } from "./policy";
import { recordEmailDelivery } from "./record-email-delivery";
import type { NotificationTemplate } from "./template";

/** A queued email that will not be attempted again. It omits the body, which can hold private links. */
export interface DeliveryFailure {
  jobId: string;
  /** Undefined if the job failed without a rendered email, as after a render error or a crash. */
  email?: {
    address: string;
    heading: string;
    /** The mail server's permanent rejection, or null if the attempts ran out. */
    rejection: string | null;
  };
}

interface NotificationServices {
  mailer: Mailer;
  contactRules?: ContactRules;
  /** Never called for an email that skips the outbox, such as a sign-in code. */
  recordFailure?: (context: RootContext, failure: DeliveryFailure) => Promise<unknown>;
}

interface Notification<Params> {
  /** The reference or id of the record on whose page a failed delivery is shown. */
  subject: string;
  params: Params;
  /** Epoch milliseconds; now by default. */
  runAt?: number;
}

/** Adds a notification to the outbox, in the transaction of its cause. */
export function sendNotification<Params extends object>(
  { db, now }: CommandContext,
  template: NotificationTemplate<Params>,
  { subject, params, runAt = now }: Notification<NoInfer<Params>>,
): Promise<void> {
  return enqueueJob(db, template, { subject, payload: params, runAt });
}

/** `sendNotification` for each member of staff, whose address is added to `params` as `to`. */
export async function notifyStaff<Params extends { to: string }>(
  context: CommandContext,
  template: NotificationTemplate<Params>,
  { subject, params }: Notification<Omit<NoInfer<Params>, "to">>,
): Promise<void> {
  const where = { role: { in: STAFF_ROLES } };
  for (const { email } of await context.db.user.findMany({ where, select: { email: true } })) {
    await sendNotification(context, template, {
      subject,
      params: template.payload.parse({ ...params, to: email }),
    });
  }
}

/**
 * The only caller of `mailer.send`: applies the policy, renders and sends. Call it directly only
 * when `params` must not be stored, as for a sign-in code, or the user waits for the outcome.
 */
export async function deliverNotification<Params>(
  context: RootContext & { jobId?: string; isLastAttempt?: boolean },
  { mailer, contactRules, recordFailure }: NotificationServices,
  template: NotificationTemplate<Params>,
  params: NoInfer<Params>,
): Promise<void> {
  const request = { category: template.category, channel: "email", params };
  const authorization = await authorizeNotification(context, request, contactRules);
  if (!authorization) return;
  const business = await readSettings(context.db);
  const renderContext = { ...context, authorization, business, ...(await mailer.addresses()) };
  const email = await template.render(params, renderContext);
  if (!email) return;
  try {
    await mailer.send({ id: context.jobId, ...email, sender: business });
  } catch (error) {
    await recordEmailDelivery(renderContext, email, false);
    const { jobId, isLastAttempt } = context;
    const isRejected = PermanentJobError.isInstance(error);
    if (jobId && (isRejected || isLastAttempt)) {
      const rejection = isRejected ? error.message : null;
      await recordFailure?.(context, {
        jobId,
        email: { address: email.to, heading: email.heading, rejection },
      });
    }
    if (!template.onRejected || !isRejected) throw error;
    await template.onRejected(params, renderContext, error);
    return;
  }
  await recordEmailDelivery(renderContext, email, true);
  await template.onDelivered?.(params, renderContext, email);
}

/** The job handler that delivers a template's queued notifications. */
export function createNotificationHandler(
  services: NotificationServices,
  template: NotificationTemplate<unknown>,
): JobHandler {
  return {
    ...defineJobHandler(template, (params, run) =>
      deliverNotification({ ...run, actor: SYSTEM_ACTOR }, services, template, params),
    ),
    onFailed: async ({ db, now, jobId }) =>
      services.recordFailure?.({ db, now, actor: SYSTEM_ACTOR }, { jobId }),
  };
}
