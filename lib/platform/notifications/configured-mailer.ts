import { getConfig } from "@/lib/platform/config/config";
import type { DbClient } from "@/lib/platform/db/client";
import {
  getPublicOrigin,
  readConnection,
  type Connection,
} from "@/lib/platform/settings/connections";
import { createMailer, type Mailer, type MailerSettings } from "./mailer";

/** This port uses implicit TLS. Other ports use STARTTLS. */
const IMPLICIT_TLS_PORT = 465;

function buildSmtpUrl({ host, port, username, secret }: Connection<"mail">): string {
  const userInfo = username && `${encodeURIComponent(username)}:${encodeURIComponent(secret)}@`;
  return `${port === IMPLICIT_TLS_PORT ? "smtps" : "smtp"}://${userInfo}${host}:${port}`;
}

function toMailSettings(server: Connection<"mail">): Omit<MailerSettings, "AUTH_URL"> {
  return {
    SMTP_URL: buildSmtpUrl(server),
    MAIL_FROM: server.from,
    SMTP_OAUTH_TOKEN_URL: server.oauthTokenUrl,
    SMTP_OAUTH_CLIENT_ID: server.oauthClientId,
    SMTP_OAUTH_CLIENT_SECRET: server.secret,
    SMTP_OAUTH_SCOPE: server.oauthScope,
  };
}

/** Uses `candidate` if given, or else SMTP_URL, or else the saved mail connection. */
export function createConfiguredMailer(db: DbClient, candidate?: Connection<"mail">): Mailer {
  return createMailer(async () => {
    const server = candidate ?? (await readConnection(db, "mail"));
    const settings = server ? toMailSettings(server) : getConfig();
    return { ...settings, AUTH_URL: await getPublicOrigin(db) };
  });
}
