import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { CommandContext } from "@/lib/platform/context/app-context";
import { Prisma, type Case } from "@/lib/platform/db/generated/client";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { getLogger } from "@/lib/platform/telemetry/logger";
import { DEADLINE_GRACE_MS, NO_RESPONSE_CAUSE } from "@/lib/runtime/journal/await-execution";
import type { RuntimeServices } from "@/lib/runtime/runtime-services";
import { SUCCESS } from "@/lib/shared/result";
import { generateReference } from "@/lib/shared/text/reference";
import { getCaseApprover } from "./case-approver";
import { canCheckAutomatically, getDispatchMetadata } from "./case-repository";
import { addCaseEvent } from "./case-timeline";
import { caseOpened } from "./events";
import { createSystemContext } from "./execute-case-command";
import { ESCALATE_AFTER_MS, scheduleCaseCheck, scheduleCaseEscalation } from "./jobs/case-jobs";

export const CASE_REFERENCE_PREFIX = "CHK";

/** Covers the claims of one crashed server. The next run takes any remainder. */
const OVERDUE_BATCH_SIZE = 200;

/** Inserts a case and its first timeline event. Null if its `id` or `executionId` has a case. */
export async function insertCase(
  context: CommandContext,
  fields: Omit<Prisma.CaseCreateManyInput, "reference" | "openedAt">,
  { skipDuplicates }: { skipDuplicates: boolean },
): Promise<Case | null> {
  const reference = generateReference(CASE_REFERENCE_PREFIX);
  const [record] = await context.db.case.createManyAndReturn({
    data: { ...fields, reference, openedAt: new Date(context.now) },
    skipDuplicates,
  });
  if (!record) return null;
  await addCaseEvent(context, record.id, { code: "opened", text: record.cause });
  await emitEvent(context, caseOpened, { subject: reference, payload: {} });
  return record;
}

/** Idempotent: the sending turn, a repeated approval and the periodic job may each call it. */
export async function openCase(
  services: RuntimeServices,
  executionId: string,
  cause: string,
): Promise<void> {
  await executeCommand(createSystemContext(services), async (context) => {
    const [execution] = await context.db.execution.updateManyAndReturn({
      where: { id: executionId, state: { in: ["claimed", "pending"] } },
      data: { state: "unknown", outcome: Prisma.DbNull },
    });
    if (!execution) return SUCCESS;

    const dispatch = getDispatchMetadata(execution);
    const record = await insertCase(
      context,
      {
        executionId,
        lockKey: execution.lockKey,
        actor: execution.actor,
        title: dispatch.title,
        customerName: dispatch.customer.name,
        customerEmail: dispatch.customer.email,
        customerPhone: dispatch.customer.phone,
        cause,
        urgency: canCheckAutomatically(dispatch) ? "checking" : "needs_person",
      },
      { skipDuplicates: false },
    );
    if (!record) throw new Error(`No case was inserted for execution ${executionId}.`);
    if (getCaseApprover(execution) === "customer")
      await addCaseEvent(context, record.id, { code: "page_notice" });
    await scheduleCaseCheck(context, { ...record, execution, executionId }, 0);
    await scheduleCaseEscalation(context, record, context.now + ESCALATE_AFTER_MS);
    getLogger().warn({ reference: record.reference, toolId: execution.toolId }, "case opened");
    return SUCCESS;
  });
}

/** Opens a case for each claim that is past `deadlineAt`, as after a server crash. */
export async function openOverdueCases(services: RuntimeServices): Promise<void> {
  // The literal state lets PostgreSQL use the partial index of claims in flight.
  const overdue = await services.db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Execution"
    WHERE state = 'claimed' AND "deadlineAt" < ${new Date(services.clock() - DEADLINE_GRACE_MS)}
    LIMIT ${OVERDUE_BATCH_SIZE}`;
  for (const { id } of overdue) await openCase(services, id, NO_RESPONSE_CAUSE);
}
