import type { AppContext } from "@/lib/platform/context/app-context";
import type { Account, Hold } from "@/lib/platform/db/generated/client";
import type { CustomerRequestKind } from "@/lib/platform/db/generated/enums";
import type { CustomerRequest } from "./create-customer-request";

export type CustomerRequestRecord = CustomerRequest & {
  account: Account | null;
  hold: Hold | null;
};

export async function countOpenCustomerRequests({
  db,
}: Pick<AppContext, "db">): Promise<Partial<Record<CustomerRequestKind, number>>> {
  const groups = await db.customerRequest.groupBy({
    by: "kind",
    where: { closedAt: null },
    _count: true,
  });
  return Object.fromEntries(groups.map(({ kind, _count }) => [kind, _count]));
}

/** The id of the execution that created the request. Null if no tool created it. */
export async function findRequestExecutionId(
  { db }: Pick<AppContext, "db">,
  { actor, reference }: CustomerRequest,
): Promise<string | null> {
  const execution = await db.execution.findFirst({
    where: { actor, outcome: { path: ["data", "reference"], equals: reference } },
    orderBy: { createdAt: "asc" },
    select: { id: true },
  });
  return execution?.id ?? null;
}

export function findCustomerRequest(
  { db }: AppContext,
  id: string,
): Promise<CustomerRequestRecord | null> {
  return db.customerRequest.findUnique({ where: { id }, include: { account: true, hold: true } });
}
