import querystring from "node:querystring";
import { createTransport, type Transporter } from "nodemailer";
import { PermanentJobError } from "@/lib/platform/jobs/job";
import { isLoopbackUrl } from "@/lib/shared/is-loopback";
import { SECOND_MS } from "@/lib/shared/time/units";
import { isPermanentRejection } from "./classify-smtp-error";
import {
  renderEmailHtml,
  renderEmailText,
  type EmailContent,
  type EmailSender,
} from "./render-email";
import { fetchAccessToken, type OAuthClient } from "./smtp-oauth";

export interface EmailMessage extends EmailContent {
  to: string;
  sender: EmailSender;
  /** The Message-ID. It is constant across retries, so that mail clients hide a duplicate. */
  id?: string;
  invitation?: { method: string; content: string };
}

interface MailerAddresses {
  /** The sender's address, or null if no SMTP server is configured. */
  from: string | null;
  /** The portal's public origin, for links. */
  portalUrl: string;
}

export interface Mailer {
  /** Read on each call, because the owner can change them at runtime. */
  addresses(): Promise<MailerAddresses>;
  /** Throws `PermanentJobError` if the server rejects the recipient or the message for good. */
  send(email: EmailMessage): Promise<void>;
  /** Connects and authenticates without sending. Throws as `send` would. */
  verify(): Promise<void>;
}

export interface MailerSettings {
  SMTP_URL?: string;
  SMTP_OAUTH_TOKEN_URL?: string;
  SMTP_OAUTH_CLIENT_ID?: string;
  SMTP_OAUTH_CLIENT_SECRET?: string;
  SMTP_OAUTH_SCOPE?: string;
  MAIL_FROM?: string;
  AUTH_URL: string;
}

/** Nodemailer's defaults are minutes long, and a sign-in request waits for its email. */
const TIMEOUTS = {
  dnsTimeout: 10 * SECOND_MS,
  connectionTimeout: 10 * SECOND_MS,
  greetingTimeout: 10 * SECOND_MS,
  socketTimeout: 20 * SECOND_MS,
};

function getOAuthClient(settings: MailerSettings): OAuthClient | null {
  if (!settings.SMTP_OAUTH_TOKEN_URL) return null;
  return {
    tokenUrl: settings.SMTP_OAUTH_TOKEN_URL,
    clientId: settings.SMTP_OAUTH_CLIENT_ID ?? "",
    clientSecret: settings.SMTP_OAUTH_CLIENT_SECRET ?? "",
    scope: settings.SMTP_OAUTH_SCOPE,
  };
}

function createSmtpTransport(
  smtpUrl: string,
  from: string,
  oauthClient: OAuthClient | null,
): Transporter {
  // Nodemailer reads options from the URL's query. Values that are already there take precedence.
  const url = new URL(smtpUrl);
  const hasCredentials = url.username !== "" || oauthClient !== null;
  const defaults = { ...TIMEOUTS, requireTLS: hasCredentials && !isLoopbackUrl(url) };
  for (const [name, value] of Object.entries(defaults)) {
    if (!url.searchParams.has(name)) url.searchParams.set(name, String(value));
  }
  if (!oauthClient) return createTransport(url.href);

  const user = querystring.unescape(url.username) || from;
  url.username = url.password = "";
  return createTransport({
    url: url.href,
    auth: {
      type: "OAuth2",
      user,
      provisionCallback(_user, _renew, callback) {
        fetchAccessToken(oauthClient).then(({ accessToken, expiresAt }) => {
          callback(null, accessToken, expiresAt);
        }, callback);
      },
    },
  });
}

function rethrowSendError(error: unknown): never {
  if (!(error instanceof Error) || !isPermanentRejection(error)) throw error;
  throw new PermanentJobError(error.message, { cause: error });
}

/** If `source` is a function, it is called on each use. */
export function createMailer(source: MailerSettings | (() => Promise<MailerSettings>)): Mailer {
  const readSettings = typeof source === "function" ? source : () => Promise.resolve(source);
  // The transport holds the OAuth access token, so it is reused until the settings change.
  let cached: { key: string; transport: Transporter } | undefined;
  async function getTransport(): Promise<{
    transport: Transporter;
    from: string;
    hostname: string;
  }> {
    const settings = await readSettings();
    const { SMTP_URL, MAIL_FROM, AUTH_URL } = settings;
    if (!SMTP_URL || !MAIL_FROM) throw new Error("No mail server is set up.");
    const oauthClient = getOAuthClient(settings);
    const key = JSON.stringify([SMTP_URL, MAIL_FROM, oauthClient]);
    if (cached?.key !== key)
      cached = { key, transport: createSmtpTransport(SMTP_URL, MAIL_FROM, oauthClient) };
    return { transport: cached.transport, from: MAIL_FROM, hostname: new URL(AUTH_URL).hostname };
  }
  return {
    async addresses() {
      const { MAIL_FROM, SMTP_URL, AUTH_URL } = await readSettings();
      return { from: SMTP_URL && MAIL_FROM ? MAIL_FROM : null, portalUrl: AUTH_URL };
    },
    async send(email) {
      const { transport, from, hostname } = await getTransport();
      await transport
        .sendMail({
          from: { name: email.sender.name, address: from },
          to: { name: "", address: email.to },
          subject: email.subject,
          text: renderEmailText(email, email.sender),
          html: renderEmailHtml(email, email.sender),
          messageId: email.id && `<${email.id}@${hostname}>`,
          icalEvent: email.invitation,
          headers: email.optOut && {
            // `prepared` prevents header folding, which some mail clients parse incorrectly.
            "List-Unsubscribe": { prepared: true, value: `<${email.optOut.oneClickUrl}>` },
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
          },
        })
        .catch(rethrowSendError);
    },
    async verify() {
      await (await getTransport()).transport.verify();
    },
  };
}
