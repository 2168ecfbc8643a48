import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { AppContext, CommandContext, RootContext } from "@/lib/platform/context/app-context";
import type { Account, OutreachAttempt } from "@/lib/platform/db/generated/client";
import { getPageWindow, toPage, type Page } from "@/lib/platform/db/pagination";
import { toSuccess } from "@/lib/shared/result";
import type { DueOutreach } from "./list-due-outreach";
import { encodeReminderStep } from "./reminder-step";

type OutreachAttemptFields = Pick<OutreachAttempt, "outcome"> &
  Partial<Pick<OutreachAttempt, "reason" | "address" | "callId" | "followsId">>;

/** Returns the attempt's id. */
export async function recordOutreachAttempt(
  { db, now }: CommandContext,
  { debtor, channel, step }: DueOutreach,
  fields: OutreachAttemptFields,
): Promise<number> {
  const { id } = await db.outreachAttempt.create({
    data: {
      accountId: debtor.id,
      channel,
      about: encodeReminderStep(step),
      at: new Date(now),
      ...fields,
    },
    select: { id: true },
  });
  return id;
}

/** Records what the mail server or the dialer answered. */
export async function recordDeliveryOutcome(
  context: RootContext,
  outreach: DueOutreach,
  fields: OutreachAttemptFields,
): Promise<void> {
  await executeCommand(context, async (command) =>
    toSuccess(await recordOutreachAttempt(command, outreach, fields)),
  );
}

export type OutreachAttemptRecord = OutreachAttempt & {
  account: Pick<Account, "firstName" | "lastName">;
  /** For a call: the row that records the dialer's response. */
  result: OutreachAttempt | null;
};

/** Newest first. An undefined `accountId` lists all accounts. */
export async function listOutreachAttempts(
  { db }: AppContext<unknown>,
  { accountId, page }: { accountId?: string; page: number },
): Promise<Page<OutreachAttemptRecord>> {
  const rows = await db.outreachAttempt.findMany({
    where: { accountId, followsId: null },
    orderBy: { id: "desc" },
    include: { account: { select: { firstName: true, lastName: true } }, result: true },
    ...getPageWindow(page),
  });
  return toPage(rows, page);
}
