import { getActorKey } from "@/lib/platform/context/actor";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { Case } from "@/lib/platform/db/generated/client";
import { normalizeReference } from "@/lib/shared/text/reference";
import { STAFF_CHANNEL } from "../case-approver";
import { hasExecution, type ExecutionCaseRecord } from "../case-repository";
import { CASE_REFERENCE_PREFIX } from "../open-case";

type OpenCaseSummary = Pick<Case, "reference" | "title">;

export function listCustomerOpenCases({ db, actor }: AppContext): Promise<OpenCaseSummary[]> {
  return db.case.findMany({
    where: {
      actor: getActorKey(actor),
      state: "open",
      execution: { channel: { not: STAFF_CHANNEL } },
    },
    select: { reference: true, title: true },
    orderBy: { openedAt: "asc" },
  });
}

/** Returns null for another actor's case. */
export async function findCustomerCase(
  { db, actor }: AppContext,
  reference: string,
): Promise<ExecutionCaseRecord | null> {
  const record = await db.case.findFirst({
    where: {
      reference: normalizeReference(CASE_REFERENCE_PREFIX, reference),
      actor: getActorKey(actor),
      execution: { channel: { not: STAFF_CHANNEL } },
    },
    include: { execution: true },
  });
  return hasExecution(record) ? record : null;
}
