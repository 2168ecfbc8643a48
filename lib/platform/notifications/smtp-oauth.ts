import { z } from "zod";
import { SECOND_MS } from "@/lib/shared/time/units";

/** Microsoft 365's scope for SMTP with application permissions. */
const DEFAULT_SCOPE = "https://outlook.office365.com/.default";

const TOKEN_TIMEOUT_MS = 10 * SECOND_MS;

/** A token is replaced this long before it expires, to allow for the time that a send takes. */
const EXPIRY_MARGIN_MS = 60 * SECOND_MS;

export interface OAuthClient {
  tokenUrl: string;
  clientId: string;
  clientSecret: string;
  scope?: string;
}

const TokenResponse = z.object({
  access_token: z.string().min(1),
  expires_in: z.coerce.number().catch(0),
});

const ErrorResponse = z.object({ error: z.string(), error_description: z.string().optional() });

/** The client credentials grant (RFC 6749, section 4.4), which Nodemailer does not implement. */
export async function fetchAccessToken(
  client: OAuthClient,
): Promise<{ accessToken: string; expiresAt: number }> {
  const response = await fetch(client.tokenUrl, {
    method: "POST",
    body: new URLSearchParams({
      grant_type: "client_credentials",
      client_id: client.clientId,
      client_secret: client.clientSecret,
      scope: client.scope || DEFAULT_SCOPE,
    }),
    // A redirect would resend `client_secret` to another URL.
    redirect: "manual",
    cache: "no-store",
    signal: AbortSignal.timeout(TOKEN_TIMEOUT_MS),
  });
  const body: unknown = await response.json().catch(() => null);
  const { data: token } = TokenResponse.safeParse(body);
  if (response.ok && token) {
    const expiresAt = Date.now() + token.expires_in * SECOND_MS - EXPIRY_MARGIN_MS;
    return { accessToken: token.access_token, expiresAt };
  }
  const { data: errorBody } = ErrorResponse.safeParse(body);
  const reason = errorBody?.error_description ?? errorBody?.error ?? "no access_token";
  throw new Error(`The OAuth token URL returned HTTP ${response.status}: ${reason}`);
}
