import type { UserActor } from "@/lib/platform/context/actor";
import type { CommandContext, RootContext } from "@/lib/platform/context/app-context";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { SUCCESS, toFailure, type Result } from "@/lib/shared/result";
import { lockAccount } from "../accounts/account-snapshot";
import { executeAccountCommand } from "../accounts/execute-account-command";
import { autopayStoppedEvent, type AutopayStopCause } from "../events";

/** Returns false if autopay was not enabled. A charge that was already sent may still succeed. */
export async function stopAutopay(
  context: CommandContext,
  accountId: string,
  reason: AutopayStopCause | { note: string },
): Promise<boolean> {
  const { db } = context;
  await lockAccount(db, accountId);
  const [stopped] = await db.autopay.updateManyAndReturn({
    where: { accountId, state: { not: "stopped" } },
    data: { state: "stopped", nextRunAt: null },
  });
  if (!stopped) return false;
  const payload = typeof reason === "string" ? { cause: reason } : { why: reason.note };
  await emitEvent(context, autopayStoppedEvent, { subject: accountId, payload });
  return true;
}

export function stopStaffAutopay(
  rootContext: RootContext<UserActor>,
  accountId: string,
  { note }: { note: string },
): Promise<Result> {
  return executeAccountCommand(rootContext, accountId, async (context) =>
    (await stopAutopay(context, accountId, { note }))
      ? SUCCESS
      : toFailure("RECORD_CHANGED", "Autopay was already off."),
  );
}
