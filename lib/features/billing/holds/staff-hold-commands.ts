import type { UserActor } from "@/lib/platform/context/actor";
import type { RootContext } from "@/lib/platform/context/app-context";
import { formatMoney } from "@/lib/shared/money/money";
import { SUCCESS, toFailure, toFieldFailure, type Result } from "@/lib/shared/result";
import { executeAccountCommand } from "../accounts/execute-account-command";
import { liftContactStops, listContactStops } from "./contact-stops";
import { liftHold, placeHold, type HoldKind } from "./hold-repository";
import { getCustomerShareMinor, listActiveHolds } from "./resolve-hold-request";

export function placeStaffHold(
  rootContext: RootContext<UserActor>,
  accountId: string,
  { kind, reason, amountMinor }: { kind: HoldKind; reason: string; amountMinor: number | null },
): Promise<Result> {
  return executeAccountCommand(rootContext, accountId, async (context, { account, business }) => {
    const activeHold = await context.db.hold.findFirst({
      where: { accountId, kind, customerRequestId: null, liftedAt: null },
    });
    if (activeHold) {
      const isRepeat = activeHold.reason === reason && activeHold.amountMinor === amountMinor;
      return isRepeat
        ? SUCCESS
        : toFieldFailure("kind", "The account already has this hold. Lift it to place another.");
    }
    if (amountMinor !== null && kind !== "dispute")
      return toFieldFailure("amount", "Only a dispute has an amount. Leave it empty.");
    if (amountMinor !== null) {
      const shareMinor = getCustomerShareMinor(account.allocation);
      if (amountMinor > shareMinor)
        return toFieldFailure(
          "amount",
          `Enter no more than the customer's share of ${formatMoney(shareMinor, business.currency)}.`,
        );
      const request = (await listActiveHolds(context.db, accountId, kind)).find(
        (hold) => hold.amountMinor === amountMinor,
      )?.customerRequest;
      if (request)
        return toFieldFailure("amount", `Request ${request.reference} already holds this amount.`);
    }
    await placeHold(context, { accountId, kind, reason, amountMinor: amountMinor ?? undefined });
    return SUCCESS;
  });
}

export function liftStaffHold(
  rootContext: RootContext<UserActor>,
  accountId: string,
  { holdId, note }: { holdId: string; note: string },
): Promise<Result> {
  return executeAccountCommand(rootContext, accountId, async (context) => {
    const hold = await context.db.hold.findFirst({
      where: { id: holdId, accountId },
      include: { customerRequest: true },
    });
    if (!hold) return toFailure("NOT_FOUND", "There is no such hold.");
    if (hold.kind === "import_review")
      return toFailure("RECORD_CHANGED", "The owner decides this hold under Import.");
    // Lifting it would resume outreach while the request is unanswered.
    if (hold.customerRequest?.closedAt === null)
      return toFailure(
        "RECORD_CHANGED",
        `Close request ${hold.customerRequest.reference} to lift this hold.`,
      );
    await liftHold(context, { id: holdId }, note);
    return SUCCESS;
  });
}

export function liftStaffContactStop(
  rootContext: RootContext<UserActor>,
  accountId: string,
  { stopId, note }: { stopId: string; note: string },
): Promise<Result> {
  return executeAccountCommand(rootContext, accountId, async (context, { account }) => {
    const stops = await listContactStops(context.db, account);
    if (!stops.some(({ id }) => id === stopId))
      return toFailure("RECORD_CHANGED", "That request to stop no longer covers this account.");
    await liftContactStops(context, [stopId], note);
    return SUCCESS;
  });
}
