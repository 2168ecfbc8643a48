import { createReplyCheckHandler } from "@/lib/channels/studio/check-lost-replies";
import { createJambonzDialer } from "@/lib/channels/studio/jambonz-dialer";
import { createCallNotificationHandler } from "@/lib/channels/studio/notify-call";
import { billingNotifications, refreshStaleAllocations } from "@/lib/features/billing";
import { bookingNotifications, enqueueAppointmentReminders } from "@/lib/features/booking";
import { caseNotifications, createCaseJobHandlers, openOverdueCases } from "@/lib/features/cases";
import { importStepHandler, pruneImports, resumeImportHandler } from "@/lib/features/imports";
import { recordFailedMessage } from "@/lib/features/inbox";
import {
  applyContactRules,
  createOverdueReminder,
  createReminderCallHandler,
  runDailyOutreach,
} from "@/lib/features/outreach";
import {
  createPaymentJobHandlers,
  enqueueStripeReconciliation,
  expireCheckoutsAbovePayable,
  paymentNotifications,
} from "@/lib/features/payments";
import { compactReceivablesDeltas } from "@/lib/features/reports";
import { requestsNotifications } from "@/lib/features/requests";
import { settingsNotifications } from "@/lib/features/settings";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import type { JobHandler } from "@/lib/platform/jobs/job";
import { createHourlyJob, createPeriodicJob } from "@/lib/platform/jobs/periodic-job";
import { pruneExpiredRows } from "@/lib/platform/jobs/prune-expired-rows";
import { prerenderedEmailNotification } from "@/lib/platform/notifications/prerendered-email";
import { createNotificationHandler } from "@/lib/platform/notifications/send-notification";
import type { NotificationTemplate } from "@/lib/platform/notifications/template";
import type { RuntimeServices } from "@/lib/runtime/runtime-services";
import { MINUTE_MS } from "@/lib/shared/time/units";
import type { ExternalServices } from "./external-services";
import { traceJob } from "./tracing";

/** Every template that is queued with `sendNotification`. */
function listNotificationTemplates(): NotificationTemplate<unknown>[] {
  return [
    ...billingNotifications,
    ...paymentNotifications,
    ...bookingNotifications,
    ...settingsNotifications,
    ...requestsNotifications,
    ...caseNotifications,
  ];
}

export function createJobHandlers(services: ExternalServices & RuntimeServices): JobHandler[] {
  const { db, clock, catalog, mailer, stripe, secret, jambonz, studioApi } = services;
  const processor = stripe && { stripe, db, mailer, clock };
  const notificationServices = {
    mailer,
    contactRules: applyContactRules,
    recordFailure: recordFailedMessage,
  };
  return [
    ...listNotificationTemplates().map((template) =>
      createNotificationHandler(notificationServices, template),
    ),
    createNotificationHandler(notificationServices, prerenderedEmailNotification),
    createNotificationHandler(notificationServices, createOverdueReminder(secret)),
    ...(jambonz ? [createReminderCallHandler(createJambonzDialer(jambonz, db, clock))] : []),
    createCallNotificationHandler(studioApi ?? null, clock),
    createReplyCheckHandler(catalog),
    ...createCaseJobHandlers(services),
    ...(processor ? createPaymentJobHandlers(processor, services) : []),
    importStepHandler,
    resumeImportHandler,
  ].map(traceJob);
}

export function createPeriodicJobs(
  services: ExternalServices & RuntimeServices,
): (() => Promise<void>)[] {
  const { db, clock, stripe, jambonz } = services;
  return [
    () => openOverdueCases(services),
    () => refreshStaleAllocations(db),
    ...(stripe ? [() => expireCheckoutsAbovePayable(db, clock())] : []),
    createPeriodicJob(MINUTE_MS, clock, (now) =>
      enqueueAppointmentReminders({ db, actor: SYSTEM_ACTOR, now }),
    ),
    createPeriodicJob(MINUTE_MS, clock, () =>
      runDailyOutreach({ db, clock, channels: jambonz ? ["email", "call"] : ["email"] }),
    ),
    createHourlyJob(clock, (now) => pruneExpiredRows(db, now)),
    ...(stripe ? [createHourlyJob(clock, (now) => enqueueStripeReconciliation(db, now))] : []),
    createHourlyJob(clock, (now) => pruneImports(db, now)),
    createHourlyJob(clock, () => compactReceivablesDeltas(db)),
  ];
}
