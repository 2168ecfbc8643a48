import type { CommandContext } from "@/lib/platform/context/app-context";
import type { Hold } from "@/lib/platform/db/generated/client";
import type { HoldKind } from "@/lib/platform/db/generated/enums";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { lockAccount } from "../accounts/account-snapshot";
import { holdLiftedEvent, holdPlacedEvent } from "../events";
import { syncPlanStatus } from "../plans/sync-plan-status";
import { applyLiftedHolds, applyPlacedHolds } from "./apply-hold-policy";

export type { Hold, HoldKind };

export const HOLD_KIND_LABELS = {
  dispute: "Dispute",
  hardship: "Hardship",
  stop_contact: "Asked us to stop contact",
  attorney: "Has an attorney",
  bankruptcy: "Bankruptcy",
  import_review: "Import needs a decision",
} satisfies Record<HoldKind, string>;

/** An `import_review` hold is placed only by an import, and lifted only by the owner's decision. */
type StaffHoldKind = Exclude<HoldKind, "import_review">;

export const STAFF_HOLD_KINDS = Object.keys(HOLD_KIND_LABELS).filter(
  (kind): kind is StaffHoldKind => kind !== "import_review",
);

type NewHold = Pick<Hold, "accountId" | "kind" | "reason"> & {
  amountMinor?: number;
  customerRequestId?: string;
};

/** Takes the account's lock, because a hold changes the plan offers. */
export async function placeHold(context: CommandContext, hold: NewHold): Promise<void> {
  const { db, now } = context;
  const { accountId, kind, reason } = hold;
  await lockAccount(db, accountId);
  // Each customer request has its own hold, so closing one request leaves the others' holds active.
  const isDuplicate =
    hold.customerRequestId === undefined &&
    (await db.hold.count({ where: { accountId, kind, customerRequestId: null, liftedAt: null } }));
  if (isDuplicate) return;
  await db.hold.createMany({ data: { ...hold, placedAt: new Date(now) } });
  await emitEvent(context, holdPlacedEvent, {
    subject: accountId,
    payload: { kind, reason },
  });
  await applyPlacedHolds(context, accountId, [kind]);
  await syncPlanStatus(context, accountId);
}

/** Returns false if the hold was already lifted. Requires the account's lock. */
export async function liftHold(
  context: CommandContext,
  where: { id: string } | { customerRequestId: string },
  reason: string,
): Promise<boolean> {
  const [hold] = await context.db.hold.updateManyAndReturn({
    where: { ...where, liftedAt: null },
    data: { liftedAt: new Date(context.now) },
  });
  if (!hold) return false;
  await emitEvent(context, holdLiftedEvent, {
    subject: hold.accountId,
    payload: { kind: hold.kind, reason },
  });
  await applyLiftedHolds(context, [hold.accountId], hold.kind);
  await syncPlanStatus(context, hold.accountId);
  return true;
}
