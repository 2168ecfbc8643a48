import type { z } from "zod";
import type { RootContext } from "@/lib/platform/context/app-context";
import type { JobType } from "@/lib/platform/jobs/job";
import type { BusinessSettings } from "@/lib/platform/settings/business-settings";
import type { EmailMessage } from "./mailer";
import type { NotificationAuthorization, NotificationCategory } from "./policy";

export interface NotificationContext extends RootContext {
  business: BusinessSettings;
  /** The portal's public origin, for links. */
  portalUrl: string;
  /** The sender's address, or null while no mail server is set. */
  from: string | null;
  /** The outbox job, or undefined for a notification that is delivered immediately. */
  jobId?: string;
  authorization: NotificationAuthorization;
}

/** `id` defaults to the job's, so that a retry keeps its `Message-ID`. */
export type RenderedEmail = Omit<EmailMessage, "sender">;

/** A notification's job type. The outbox stores `Params`, and the text is rendered at delivery. */
export interface NotificationTemplate<Params> extends JobType<Params> {
  category: NotificationCategory;
  /** Resolves the recipient and the text from current data. Null means that nothing is sent. */
  render(
    params: Params,
    context: NotificationContext,
  ): RenderedEmail | null | Promise<RenderedEmail | null>;
  /** Runs once the mail server has accepted the email. */
  onDelivered?(params: Params, context: NotificationContext, email: RenderedEmail): Promise<void>;
  /** Handles a permanent rejection by the mail server, which otherwise fails the job. */
  onRejected?(params: Params, context: NotificationContext, error: Error): Promise<void>;
}

export function defineNotification<Params>(
  template: Omit<NotificationTemplate<Params>, "queue" | "payload"> & {
    payload: z.ZodType<Params>;
  },
): NotificationTemplate<Params> {
  return { ...template, queue: "notifications" };
}
