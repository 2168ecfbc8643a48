import type { NotificationContext, RenderedEmail } from "./template";

/**
 * Upserts the job's `EmailDelivery`. It skips an email without a job, whose subject line can contain
 * a sign-in code, and the `collections` category, which has an `OutreachAttempt`.
 */
export async function recordEmailDelivery(
  { db, now, jobId, authorization }: NotificationContext,
  email: RenderedEmail,
  isSent: boolean,
): Promise<void> {
  if (jobId === undefined || authorization.category === "collections") return;
  await db.$executeRaw`
    INSERT INTO "EmailDelivery" ("jobId", at, subject, recipient, title, "isSent")
    SELECT id, ${new Date(now)}::timestamp, subject, ${email.to}, ${email.subject}, ${isSent}::boolean
    FROM "Job" WHERE id = ${jobId}
    ON CONFLICT ("jobId") DO UPDATE SET at = excluded.at, recipient = excluded.recipient,
      title = excluded.title, "isSent" = excluded."isSent"
    WHERE NOT "EmailDelivery"."isSent"`;
}
