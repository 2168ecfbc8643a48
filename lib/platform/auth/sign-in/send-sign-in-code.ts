import { z } from "zod";
import { getConfig } from "@/lib/platform/config/config";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import type { RootContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import { createConfiguredMailer } from "@/lib/platform/notifications/configured-mailer";
import { deliverNotification } from "@/lib/platform/notifications/send-notification";
import { defineNotification } from "@/lib/platform/notifications/template";
import { getLogger } from "@/lib/platform/telemetry/logger";
import { SUCCESS, type Result } from "@/lib/shared/result";
import { CODE_LIFETIME_MINUTES, isStaffAddress } from "./sign-in-codes";
import { SIGN_IN_ERRORS } from "./sign-in-errors";

const SignInEmailParams = z.object({
  email: z.string(),
  code: z.string().nullable(),
  linkToken: z.string(),
  /** The path to redirect to after sign-in. */
  next: z.string(),
});
type SignInEmailParams = z.infer<typeof SignInEmailParams>;

/** The link opens a page with a button, so that a mail scanner's GET does not consume the token. */
const signInNotification = defineNotification({
  name: "sign_in",
  category: "sign_in",
  payload: SignInEmailParams,
  render: (params, { business, portalUrl }) => ({
    to: params.email,
    subject: `Sign in to ${business.name}`,
    ...(params.code === null
      ? {
          heading: "Use this link to sign in",
          paragraphs: [
            "Many codes were requested for this address today, so this email has only a link.",
          ],
        }
      : {
          heading: `Your code is ${params.code}`,
          paragraphs: ["Type it on the sign-in page, or use the link below."],
        }),
    action: { label: "Sign in", url: buildSignInUrl(portalUrl, params) },
    closing: `It works once, for ${CODE_LIFETIME_MINUTES} minutes. If you didn't ask for it, ignore this email.`,
  }),
});

/** Delivers immediately, because the outbox would store `code` and `linkToken` in plaintext. */
export async function sendSignInCode(
  { db, now }: RootContext<unknown>,
  params: SignInEmailParams,
): Promise<Result> {
  const mailer = createConfiguredMailer(db);
  if ((await mailer.addresses()).from === null) {
    await printStaffLink(db, params, "Mail is not set up.");
    return SUCCESS;
  }
  try {
    await deliverNotification(
      { db, now, actor: SYSTEM_ACTOR },
      { mailer },
      signInNotification,
      params,
    );
    return SUCCESS;
  } catch (error) {
    getLogger().error({ error }, "sign-in mail failed");
    // Only a signed-in owner can correct SMTP settings that are stored in the database.
    if (!getConfig().SMTP_URL) await printStaffLink(db, params, "Mail is not working.");
    return SIGN_IN_ERRORS.deliveryFailed;
  }
}

function buildSignInUrl(origin: string, { email, linkToken, next }: SignInEmailParams): string {
  const query = new URLSearchParams({ email, token: linkToken, next });
  return `${origin}/sign-in/code?${query.toString()}`;
}

/**
 * The fallback when email is unavailable. It uses AUTH_URL, because the saved public origin may be
 * wrong, and writes to stderr instead of the log, because the link is a credential.
 */
async function printStaffLink(
  db: DbClient,
  params: SignInEmailParams,
  reason: string,
): Promise<void> {
  if (!(await isStaffAddress(db, params.email))) return;
  const url = buildSignInUrl(getConfig().AUTH_URL, params);
  process.stderr.write(`\n${reason} Staff sign-in link:\n  ${url}\n\n`);
}
