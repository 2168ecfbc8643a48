import { PrismaAdapter } from "@auth/prisma-adapter";
import type { Adapter, AdapterUser } from "next-auth/adapters";
import type { Database } from "@/lib/platform/db/client";
import type { Session } from "@/lib/platform/db/generated/client";
import { deleteSession, hashSessionToken } from "./session-token";

/** The account of a bill link's session as a next-auth user. Null once its email has changed. */
async function findBillLinkHolder(
  db: Database,
  { accountId, accountEmail }: Session,
): Promise<AdapterUser | null> {
  if (accountId === null) return null;
  const account = await db.account.findFirst({ where: { id: accountId, email: accountEmail } });
  if (!account) return null;
  const name = `${account.firstName} ${account.lastName}`.trim();
  // `AdapterUser` requires an email, which database sessions never read. An account may have none.
  return { id: accountId, name, email: account.email, emailVerified: null } as AdapterUser;
}

/** next-auth's Prisma adapter, with session tokens stored as hashes. */
export function createNextAuthAdapter(db: Database): Adapter {
  return {
    ...PrismaAdapter(db),

    /** Only single sign-on creates a session through next-auth. */
    async createSession({ sessionToken, userId, expires }) {
      const tokenHash = hashSessionToken(sessionToken);
      await db.session.create({ data: { tokenHash, userId, signInMethod: "oidc", expires } });
      return { sessionToken, userId, expires };
    },

    async getSessionAndUser(sessionToken) {
      const row = await db.session.findUnique({
        where: { tokenHash: hashSessionToken(sessionToken) },
        include: { user: true },
      });
      if (!row) return null;
      const user = row.user ?? (await findBillLinkHolder(db, row));
      if (!user) return null;
      const session = { id: row.id, userId: user.id, expires: row.expires, sessionToken };
      return { user, session };
    },

    /** A session's expiry is fixed at sign-in, so there is nothing to update. */
    updateSession: () => null,

    deleteSession: (sessionToken) => deleteSession(db, sessionToken),
  };
}
