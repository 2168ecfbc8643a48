import { z } from "zod";
import {
  AllocationSummary,
  CACHED_ALLOCATION_SQL,
  resolveAllocations,
} from "@/lib/features/billing";
import { enqueueFenceJob, fenceJob } from "@/lib/features/cases";
import type { DbClient } from "@/lib/platform/db/client";
import { isAbovePayable } from "./payment-amounts";
import { StripeRequest } from "./stripe/stripe-request";

const OpenCheckoutRow = z.object({
  /** The account's id. */
  id: z.string(),
  executionId: z.string(),
  request: StripeRequest,
  allocation: AllocationSummary.nullable(),
});

/**
 * Fences each open Checkout that asks for more than is payable. It polls instead of handling
 * events, so that it also covers bulk imports.
 */
export async function expireCheckoutsAbovePayable(db: DbClient, now: number): Promise<void> {
  // The literal state lets PostgreSQL use the partial index of unsettled executions.
  const rows = await db.$queryRaw`
    SELECT a.id, e.id AS "executionId", p.request, ${CACHED_ALLOCATION_SQL} AS allocation
    FROM "Execution" e
    JOIN "Payment" p ON p.id = e.id JOIN "Account" a ON a.id = p."accountId"
    WHERE e.state = 'pending' AND p.state = 'open'
      AND p."amountMinor" > coalesce((${CACHED_ALLOCATION_SQL}->>'payableMinor')::bigint, 0)
      AND NOT EXISTS (SELECT FROM "Job" WHERE subject = e.id AND type = ${fenceJob.name})`;
  const checkouts = await resolveAllocations(db, OpenCheckoutRow.array().parse(rows));
  for (const { executionId, request, allocation } of checkouts)
    if (isAbovePayable(request, allocation)) await enqueueFenceJob(db, executionId, now);
}
