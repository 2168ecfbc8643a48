import NextAuth, { type NextAuthResult } from "next-auth";
import type { Adapter } from "next-auth/adapters";
import { NextRequest } from "next/server";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import { getPublicOrigin, readConnection } from "@/lib/platform/settings/connections";
import { getLogger } from "@/lib/platform/telemetry/logger";
import { EmailAddress } from "../email-address";
import { getAuthConfig, withAuthErrorsRethrown } from "../next-auth";
import { getSessionCookieName, listSessionCookies } from "../session-cookie";
import { hasVerifiedEmail } from "./oidc-claims";

const PROVIDER_ID = "oidc";

export const OIDC_CALLBACK_PATH = `/api/auth/callback/${PROVIDER_ID}`;

/**
 * Replaces the Prisma adapter's use of `Account`, which here is a billing model. Stores no tokens.
 */
function createLinkedLoginAdapter(db: DbClient, issuer: string): Adapter {
  return {
    getUserByAccount: ({ providerAccountId: subject }) =>
      db.user.findFirst({ where: { linkedLogins: { some: { issuer, subject } } } }),
    async linkAccount({ providerAccountId: subject, userId }) {
      await db.linkedLogin.createMany({ data: { issuer, subject, userId }, skipDuplicates: true });
    },
  };
}

/** Built for each sign-in, so that other requests do not query the provider's settings. */
async function createOidcAuth(db: DbClient): Promise<NextAuthResult | null> {
  const connection = await readConnection(db, "oidc");
  if (!connection) return null;
  const base = await getAuthConfig();
  return NextAuth({
    ...base,
    adapter: { ...base.adapter, ...createLinkedLoginAdapter(db, connection.issuer) },
    // Makes the redirect URI use the public origin. next-auth would use AUTH_URL.
    redirectProxyUrl: `${await getPublicOrigin(db)}/api/auth`,
    providers: [
      {
        id: PROVIDER_ID,
        type: "oidc",
        name: connection.label,
        issuer: connection.issuer,
        clientId: connection.clientId,
        clientSecret: connection.secret,
        checks: ["pkce", "state", "nonce"],
        // Safe only because the `signIn` callback requires a verified email claim.
        allowDangerousEmailAccountLinking: true,
        // Omits `name`, so that the welcome page asks for it and links existing people.
        profile: ({ sub, email }) => ({
          id: String(sub),
          email: EmailAddress.safeParse(email).data,
        }),
      },
    ],
    callbacks: {
      ...base.callbacks,
      signIn({ profile = {} }) {
        if (hasVerifiedEmail(profile)) return true;
        getLogger().warn(
          { claimNames: Object.keys(profile) },
          "single sign-on rejected: the ID token needs email, and email_verified or xms_edov set to true",
        );
        return false;
      },
    },
  });
}

async function runOidcStep<T>(
  db: DbClient,
  step: (auth: NextAuthResult) => Promise<T>,
): Promise<T | null> {
  const auth = await createOidcAuth(db);
  if (!auth) return null;
  return withAuthErrorsRethrown(() => step(auth)).catch((error: unknown) => {
    getLogger().warn({ error }, "single sign-on failed");
    return null;
  });
}

/** The provider's display name, or null if single sign-on is not configured. */
export async function getOidcProviderLabel({ db }: AppContext<unknown>): Promise<string | null> {
  return (await readConnection(db, "oidc"))?.label ?? null;
}

/** Returns the authorization URL, or null if no provider is configured or it is unavailable. */
export function beginOidcSignIn({ db }: AppContext<unknown>, next: string): Promise<string | null> {
  return runOidcStep(db, async (auth) =>
    String(await auth.signIn(PROVIDER_ID, { redirectTo: next, redirect: false })),
  );
}

/** Exchanges the authorization code for Set-Cookie headers and a redirect path. Null on failure. */
export function finishOidcSignIn(
  { db }: AppContext<unknown>,
  request: NextRequest,
): Promise<{ cookies: string[]; next: string } | null> {
  // With a session cookie, next-auth would link the login to that user regardless of email.
  const cookie = (request.headers.get("cookie") ?? "")
    .split(/;\s*/)
    .filter((pair) => !pair.startsWith(`${getSessionCookieName()}=`))
    .join("; ");
  return runOidcStep(db, async ({ handlers }) => {
    const response = await handlers.GET(new NextRequest(request.url, { headers: { cookie } }));
    if (listSessionCookies(response).length === 0) return null;
    const { pathname, search } = new URL(response.headers.get("location") ?? "/", request.url);
    return { cookies: response.headers.getSetCookie(), next: pathname + search };
  });
}
