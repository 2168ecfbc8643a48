import type { WebApplication } from "@/lib/bootstrap/application";
import type { OutreachChannel } from "@/lib/features/outreach";
import { SUCCESS, toFailure, type Result } from "@/lib/shared/result";

export const OUTREACH_PATH = "/staff/outreach";

export const OUTREACH_CHANNEL_LABELS = {
  email: "Reminder emails",
  call: "Automated calls",
} satisfies Record<OutreachChannel, string>;

/** Fails if the server lacks the configuration that `channel` needs. */
export async function validateChannelSetup(
  app: WebApplication,
  channel: OutreachChannel,
): Promise<Result> {
  if (channel === "call")
    return app.jambonz
      ? SUCCESS
      : toFailure(
          "BAD_REQUEST",
          "Calls need the JAMBONZ settings on the server, which are not set.",
        );
  return (await app.mailer.addresses()).from
    ? SUCCESS
    : toFailure("BAD_REQUEST", "Set up an email server in Settings first.");
}
