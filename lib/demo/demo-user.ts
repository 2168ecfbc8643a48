import { createSession, type SessionCookie } from "@/lib/platform/auth/session-token";
import type { Role } from "@/lib/platform/context/actor";
import type { RootContext } from "@/lib/platform/context/app-context";
import { runTransaction } from "@/lib/platform/db/transaction";

export const DEMO_DOMAIN = "@example.com";

export const DEMO_USERS = new Map<string, { name: string; role: Role }>([
  ["jordan@example.com", { name: "Jordan Lee", role: "customer" }],
  ["support@example.com", { name: "Sam Patel", role: "support" }],
  ["owner@example.com", { name: "Alex Morgan", role: "owner" }],
  ["provider@example.com", { name: "Dr. Rivera", role: "provider" }],
]);

function deriveNameFromEmail(email: string): string {
  const words = email.slice(0, -DEMO_DOMAIN.length).split(/[._+-]+/);
  return words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(" ");
}

/** Upserts the user with `email` and a complete profile, and creates a session for it. */
export function signInDemoUser(
  { db, now }: RootContext<unknown>,
  email: string,
): Promise<SessionCookie> {
  const { name, role } = DEMO_USERS.get(email) ?? {
    name: deriveNameFromEmail(email),
    role: "customer",
  };
  return runTransaction(db, async (tx) => {
    await tx.user.createMany({ data: { email, name, role }, skipDuplicates: true });
    const { id } = await tx.user.update({ where: { email }, data: { role, name } });
    const provider =
      role === "provider" && (await tx.provider.findFirst({ where: { name, login: null } }));
    if (provider)
      await tx.user.updateMany({
        where: { id, providerId: null },
        data: { providerId: provider.id },
      });
    const self = {
      name,
      email,
      phone: email === "jordan@example.com" ? "+16175550101" : "+16175550199",
      userId: id,
      isSelf: true,
    };
    await tx.person.createMany({ data: self, skipDuplicates: true });
    return createSession(tx, id, "demo", now);
  });
}
