import { formatHolderName, VERIFICATION_TTL_MS } from "@/lib/features/billing";
import { buildPhoneFilter } from "@/lib/features/people";
import { getActorKey, type CallActor, type Customer } from "@/lib/platform/context/actor";
import type { DbClient } from "@/lib/platform/db/client";

/**
 * Resolves the caller for external APIs. Only verification sets `identity`. A phone number sets
 * only `key`, so that an unknown outcome blocks the same customer on the web and on later calls.
 */
export async function identifyCaller(
  db: DbClient,
  actor: CallActor,
  now: number,
): Promise<Customer> {
  const call = await db.call.findUnique({ where: { id: actor.sessionId } });
  const verification = await db.verification.findFirst({
    where: { sessionId: actor.sessionId, at: { gt: new Date(now - VERIFICATION_TTL_MS) } },
    orderBy: { id: "desc" },
    include: { account: true },
  });
  const phone = call?.number ?? verification?.account.phone ?? null;
  if (verification) {
    const { account } = verification;
    const user =
      account.email === null ? null : await db.user.findUnique({ where: { email: account.email } });
    const identity = {
      id: user?.id ?? account.id,
      email: account.email,
      name: formatHolderName(account),
    };
    return {
      key: user ? getActorKey({ kind: "user", id: user.id }) : `account:${account.id}`,
      identity,
      phone,
    };
  }
  if (phone === null) return { key: getActorKey(actor), identity: null, phone };
  const person = await db.person.findFirst({
    where: { ...(await buildPhoneFilter(db, phone)), userId: { not: null } },
    orderBy: { id: "asc" },
  });
  return {
    key: person?.userId ? getActorKey({ kind: "user", id: person.userId }) : `number:${phone}`,
    identity: null,
    phone,
  };
}
