import { AsyncLocalStorage } from "node:async_hooks";
import NextAuth, { type NextAuthConfig } from "next-auth";
import type { AdapterUser } from "next-auth/adapters";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import { getConfig } from "@/lib/platform/config/config";
import { SYSTEM_ACTOR, type SignedInUser } from "@/lib/platform/context/actor";
import { getDatabase } from "@/lib/platform/db/client";
import { getLogger } from "@/lib/platform/telemetry/logger";
import { SUCCESS } from "@/lib/shared/result";
import { SECOND_MS } from "@/lib/shared/time/units";
import { createNextAuthAdapter } from "./next-auth-adapter";
import { getCookieOptions, getSessionCookieName } from "./session-cookie";
import { SIGN_IN_LIFETIME_MS } from "./session-token";
import { completeSignIn } from "./sign-in/complete-sign-in";

const errorStorage = new AsyncLocalStorage<Error[]>();

function createBaseAuthConfig(): NextAuthConfig {
  const db = getDatabase();
  const { AUTH_SECRET, OWNER_EMAIL } = getConfig();
  const lifetimeSeconds = SIGN_IN_LIFETIME_MS / SECOND_MS;
  return {
    secret: AUTH_SECRET,
    // Safe, because links use the public origin and never the Host header.
    trustHost: true,
    adapter: createNextAuthAdapter(db),
    // With `updateAge` equal to `maxAge`, activity never extends a session.
    session: { strategy: "database", maxAge: lifetimeSeconds, updateAge: lifetimeSeconds },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    // Single sign-on adds its provider for each attempt. next-auth's email provider has one
    // credential for each email and no idempotent callback, so sign-in-codes.ts replaces it.
    providers: [],
    callbacks: {
      // Omits `sessionToken`, which /api/auth/session would otherwise expose to scripts.
      session({ session, user }) {
        const { id, email, name, role } = user as AdapterUser & Partial<SignedInUser>;
        const sessionId = (session as { id?: string }).id;
        // Only a login has a role. The `user` of a bill link's session is its account's holder.
        const scope = role ? { role } : { expiresAt: session.expires.getTime() };
        return {
          expires: session.expires.toISOString(),
          user: { id, email, name, sessionId, ...scope },
        };
      },
    },
    events: {
      async signIn({ user: { email } }) {
        if (!email) return;
        await executeCommand({ db, actor: SYSTEM_ACTOR, now: Date.now() }, async (context) => {
          await completeSignIn(context, { email, ownerEmail: OWNER_EMAIL });
          return SUCCESS;
        });
      },
    },
    logger: {
      error(error) {
        const loggedErrors = errorStorage.getStore();
        if (loggedErrors) loggedErrors.push(error);
        else getLogger().error({ error }, "sign-in failed");
      },
    },
  };
}

let cachedBaseConfig: NextAuthConfig | undefined;

/** Built for each request, because the cookie's `secure` attribute depends on it. */
export async function getAuthConfig(): Promise<NextAuthConfig> {
  const sessionToken = { name: getSessionCookieName(), options: await getCookieOptions() };
  return { ...(cachedBaseConfig ??= createBaseAuthConfig()), cookies: { sessionToken } };
}

export const nextAuth = NextAuth(getAuthConfig);

/**
 * next-auth logs errors and continues, so a database outage would look like a missing session. This
 * rethrows the first error that it logs during `operation`.
 */
export async function withAuthErrorsRethrown<T>(operation: () => Promise<T>): Promise<T> {
  const loggedErrors: Error[] = [];
  const [result] = await Promise.allSettled([errorStorage.run(loggedErrors, operation)]);
  const [firstError] = loggedErrors;
  if (firstError) throw (firstError.cause as { err?: Error } | undefined)?.err ?? firstError;
  if (result.status === "rejected") throw result.reason;
  return result.value;
}
