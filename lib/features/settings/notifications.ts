import { z } from "zod";
import { getStaffDisplayName } from "@/lib/platform/auth/list-staff";
import type { UserActor } from "@/lib/platform/context/actor";
import type { AppContext, RootContext } from "@/lib/platform/context/app-context";
import { defineEventHandler } from "@/lib/platform/events/domain-event";
import { getJobStatus, type JobStatus } from "@/lib/platform/jobs/job";
import type { Mailer } from "@/lib/platform/notifications/mailer";
import {
  deliverNotification,
  sendNotification,
} from "@/lib/platform/notifications/send-notification";
import { defineNotification } from "@/lib/platform/notifications/template";
import { toProbeFailure } from "@/lib/platform/telemetry/probe";
import { SUCCESS, toFailure, type Result } from "@/lib/shared/result";
import { staffInvited } from "./events";

/** Contains no secret: the role belongs to whoever signs in with the address `to`. */
const staffInvitation = defineNotification({
  name: "staff_invitation",
  category: "transactional",
  payload: z.object({ to: z.string(), inviterId: z.string() }),
  async render({ to, inviterId }, { db, business, portalUrl }) {
    const inviter = await db.user.findUnique({ where: { id: inviterId } });
    return {
      to,
      subject: `You have been added to the staff: ${business.name}`,
      heading: "Welcome to the staff",
      paragraphs: [
        `${inviter ? getStaffDisplayName(inviter) : "An owner"} has added you. Sign in with this address: there is no password.`,
      ],
      action: {
        label: "Sign in",
        url: new URL("/sign-in?next=/staff", portalUrl).href,
      },
    };
  },
});

/** The delivery status of the newest invitation to `userId`. Null if there is no job for one. */
export function getInvitationStatus(
  { db }: AppContext<unknown>,
  userId: string,
): Promise<JobStatus | null> {
  return getJobStatus(db, staffInvitation, userId);
}

const testEmail = defineNotification({
  name: "test_email",
  category: "transactional",
  payload: z.object({ to: z.string() }),
  render: ({ to }, { business }) => ({
    to,
    subject: `Test email: ${business.name}`,
    heading: "Your email works",
    paragraphs: ["Sign-in codes, confirmations and reminders will arrive as this did."],
  }),
});

/** Delivers to the actor without the outbox, so that the result includes the mail server's error. */
export async function sendTestEmail(
  context: RootContext<UserActor>,
  mailer: Mailer,
): Promise<Result> {
  try {
    await deliverNotification(context, { mailer }, testEmail, { to: context.actor.email });
    return SUCCESS;
  } catch (error) {
    return toFailure(
      "BAD_REQUEST",
      `We tried to send you a test email. ${toProbeFailure(error).text}`,
    );
  }
}

export const settingsNotifications = [staffInvitation];

export const settingsEventHandlers = [
  defineEventHandler(staffInvited, (context, { subject, payload }) =>
    sendNotification(context, staffInvitation, {
      subject,
      params: { to: payload.email, inviterId: context.actor.id },
    }),
  ),
];
