import { formatHolderName } from "@/lib/features/billing";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import type { Call } from "@/lib/platform/db/generated/client";
import { getPageWindow, toPage, type Page } from "@/lib/platform/db/pagination";
import {
  listSessionEvents,
  type StoredSessionEvent,
} from "@/lib/runtime/session/list-session-events";
import { StoredCallResult } from "./call-result";

interface VerifiedAccount {
  id: string;
  name: string;
}

export type CallRow = Omit<Call, "result"> & { accounts: VerifiedAccount[] };

interface CallDetails extends CallRow {
  result: StoredCallResult | null;
  events: StoredSessionEvent[];
}

export function getCallPath(id: string): string {
  return `/staff/calls/${encodeURIComponent(id)}`;
}

/** Queries the accounts verified in the calls `ids`, and returns a lookup by call id. */
async function loadVerifiedAccounts(
  db: DbClient,
  ids: string[],
): Promise<(id: string) => VerifiedAccount[]> {
  const verifications = await db.verification.findMany({
    where: { sessionId: { in: ids } },
    distinct: ["sessionId", "accountId"],
    include: { account: true },
  });
  return (id) =>
    verifications
      .filter(({ sessionId }) => sessionId === id)
      .map(({ account }) => ({ id: account.id, name: formatHolderName(account) }));
}

/** Phone calls and MCP conversations, latest first. */
export async function listCalls({ db }: AppContext, page: number): Promise<Page<CallRow>> {
  const calls = await db.call.findMany({
    omit: { result: true },
    orderBy: [{ startedAt: "desc" }, { id: "desc" }],
    ...getPageWindow(page),
  });
  const getVerifiedAccounts = await loadVerifiedAccounts(
    db,
    calls.map(({ id }) => id),
  );
  return toPage(
    calls.map((call) => ({ ...call, accounts: getVerifiedAccounts(call.id) })),
    page,
  );
}

export async function findCallDetails({ db }: AppContext, id: string): Promise<CallDetails | null> {
  const call = await db.call.findUnique({ where: { id } });
  if (!call) return null;
  const [getVerifiedAccounts, events] = await Promise.all([
    loadVerifiedAccounts(db, [id]),
    listSessionEvents(db, [id]),
  ]);
  return {
    ...call,
    result: StoredCallResult.nullable().parse(call.result),
    accounts: getVerifiedAccounts(id),
    events,
  };
}
