import type { CommandContext } from "@/lib/platform/context/app-context";
import type { Case, Execution } from "@/lib/platform/db/generated/client";
import { scheduleCaseEscalation } from "./jobs/case-jobs";
import { insertCase } from "./open-case";

export type CaseCustomerContact = Pick<Case, "customerName" | "customerEmail" | "customerPhone">;

const LOST_REPLY_CAUSE = "It went through, but the answer did not reach the phone agent.";

/** Asks staff to call a customer whose write succeeded, but whose phone agent got no reply. */
export async function openLostReplyCase(
  context: CommandContext,
  execution: Execution,
  details: CaseCustomerContact & { title: string },
): Promise<void> {
  const record = await insertCase(
    context,
    {
      ...details,
      kind: "unheard_write",
      executionId: execution.id,
      // Not the execution's lock key: the outcome is known, so no later write is blocked or stale.
      lockKey: `unheard:${execution.id}`,
      actor: execution.actor,
      cause: LOST_REPLY_CAUSE,
      urgency: "needs_person",
    },
    // An execution whose outcome was unknown already has a case, which notifies the customer.
    { skipDuplicates: true },
  );
  if (record) await scheduleCaseEscalation(context, record, context.now);
}
