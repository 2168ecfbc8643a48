import { executeCommand } from "@/lib/platform/commands/execute-command";
import { getActorKey, SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import type { RootContext } from "@/lib/platform/context/app-context";
import { SUCCESS } from "@/lib/shared/result";
import { scheduleCaseEscalation } from "./jobs/case-jobs";
import { insertCase } from "./open-case";

interface Discrepancy {
  /** Deterministic, so that a discrepancy that is detected again gets no second case. */
  id: string;
  /** The account on whose timeline the case is listed, if it concerns one. */
  accountId?: string;
  title: string;
  customerName: string;
  /** What each system shows, and what has been corrected. */
  cause: string;
}

/** Reports that local and remote records differ. The case has no execution and blocks no write. */
export async function openDiscrepancyCase(
  rootContext: RootContext,
  { accountId, ...discrepancy }: Discrepancy,
): Promise<void> {
  await executeCommand(rootContext, async (context) => {
    const record = await insertCase(
      context,
      {
        ...discrepancy,
        kind: "difference",
        lockKey: `difference:${accountId ?? discrepancy.id}`,
        actor: getActorKey(SYSTEM_ACTOR),
        urgency: "needs_person",
      },
      { skipDuplicates: true },
    );
    if (record) await scheduleCaseEscalation(context, record, context.now);
    return SUCCESS;
  });
}
