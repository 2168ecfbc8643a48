import { z } from "zod";
import { createCustomerRequest } from "@/lib/features/requests";
import { getActorKey } from "@/lib/platform/context/actor";
import { defineLocalWriteTool } from "@/lib/runtime/tools/define-tool";
import { defineAmountField, defineTextField } from "@/lib/runtime/tools/field-schemas";
import type { ToolCommandContext, ToolResult } from "@/lib/runtime/tools/tool";
import { createInputError } from "@/lib/runtime/tools/validate-input";
import { formatMoney, parseMoney } from "@/lib/shared/money/money";
import {
  formatAccountName,
  formatHolderName,
  getAccountWithSettings,
  lockAccount,
  type AccountWithSettings,
} from "../accounts/account-snapshot";
import { placeHold } from "../holds/hold-repository";
import {
  getCustomerShareMinor,
  listActiveHolds,
  resolveHoldRequest,
  type HoldResolution,
} from "../holds/resolve-hold-request";
import { refreshAllocations } from "../state/refresh-allocations";
import { getVerifiedAccountId } from "../verification/account-grant";
import {
  appendRequestDetails,
  buildRequestRecordedResult,
  checkOpenRequestLimit,
  isRecordedRequestOpen,
  MAX_REASON_LENGTH,
  REQUEST_APPENDED_MESSAGE,
} from "./customer-requests";
import {
  getAccountLockKey,
  REQUIRES_VERIFIED_ACCOUNT,
  requireVerifiedAccount,
} from "./require-verified-account";

type HoldRequest = {
  kind: "dispute" | "hardship";
  accountId: string;
  reason: string;
  amountMinor?: number;
};

const EFFECT_MESSAGES = {
  dispute:
    "Someone will look into it and answer you. Until then, reminders stop, any autopay pauses, and the disputed amount is not due.",
  hardship:
    "Someone will get in touch about what you can afford. Until then, reminders stop and any autopay pauses.",
};

/** How a dispute adds to what is already in dispute. Undefined if nothing is. */
function describeEarlierDisputes(
  resolution: HoldResolution,
  { account: { allocation }, business }: AccountWithSettings,
): string | undefined {
  const { disputedMinor, payableMinor } = allocation;
  const formatAmount = (amountMinor: number): string => formatMoney(amountMinor, business.currency);
  if (disputedMinor === 0) return undefined;
  const earlier = `${formatAmount(disputedMinor)} is already in dispute.`;
  const addedMinor = Math.min(resolution.amountMinor ?? Infinity, payableMinor);
  return resolution.kind === "place" && addedMinor > 0
    ? `${earlier} This adds ${formatAmount(addedMinor)}, which makes ${formatAmount(disputedMinor + addedMinor)} in all.`
    : `${earlier} This adds your reason, and nothing more is held.`;
}

function describeEffect(
  kind: HoldRequest["kind"],
  resolution: HoldResolution,
  snapshot: AccountWithSettings,
): string {
  const isRepeat = resolution.kind === "append";
  if (kind === "hardship")
    return `${isRepeat ? `${REQUEST_APPENDED_MESSAGE} ` : ""}${EFFECT_MESSAGES.hardship}`;
  const heldAmount = resolution.amountMinor
    ? formatMoney(resolution.amountMinor, snapshot.business.currency)
    : "all that you owe";
  const earlier = isRepeat
    ? `${REQUEST_APPENDED_MESSAGE} Nothing more is held.`
    : describeEarlierDisputes(resolution, snapshot);
  return [earlier, `This request holds ${heldAmount}.`, EFFECT_MESSAGES.dispute]
    .filter(Boolean)
    .join(" ");
}

/** Creates a customer request, and a hold that is lifted when staff close it, unless it is a repeat. */
async function createRequestWithHold(
  { kind, accountId, reason, amountMinor }: HoldRequest,
  context: ToolCommandContext,
): Promise<ToolResult> {
  const { db } = context;
  await lockAccount(db, accountId);
  const snapshot = await getAccountWithSettings(db, accountId);
  const { account } = snapshot;
  const holds = await listActiveHolds(db, accountId, kind);
  const resolution = resolveHoldRequest(holds, amountMinor ?? null, account.allocation);
  const effect = describeEffect(kind, resolution, snapshot);
  if (resolution.kind === "append") {
    await appendRequestDetails(context, resolution.request, [reason]);
    return buildRequestRecordedResult(resolution.request.reference, effect);
  }
  const failure = await checkOpenRequestLimit(context, { kind, accountId });
  if (failure) return failure;
  const { actor, channel } = context;
  const email = account.email ?? (actor.kind === "user" ? actor.email : null);
  const contact = { name: formatHolderName(account), phone: account.phone, email };
  const customerRequest = await createCustomerRequest(context, {
    kind,
    accountId,
    ...contact,
    details: reason,
    channel,
    actor: getActorKey(actor),
  });
  const { id: customerRequestId, reference } = customerRequest;
  if (resolution.kind === "attach") {
    await db.hold.update({ where: { id: resolution.holdId }, data: { customerRequestId } });
    await refreshAllocations(db, [accountId]);
  } else {
    const hold = { kind, accountId, customerRequestId, reason: reference };
    await placeHold(context, { ...hold, amountMinor: resolution.amountMinor ?? undefined });
  }
  return buildRequestRecordedResult(reference, effect);
}

const sharedToolOptions = {
  requires: REQUIRES_VERIFIED_ACCOUNT,
  spoken: { flag: "recorded" },
  isResultCurrent: isRecordedRequestOpen,
  apply: createRequestWithHold,
};

export const recordDisputeTool = defineLocalWriteTool({
  ...sharedToolOptions,
  id: "record_dispute",
  allowsBillLink: true,
  title: "Dispute this bill",
  description:
    "Record that the customer says all or part of the balance is wrong, and pause collection.",
  input: z.strictObject({
    reason: defineTextField("What is wrong", MAX_REASON_LENGTH).optional(),
    amount: defineAmountField(
      "Amount in dispute",
      "Leave it out if all of the balance is.",
    ).optional(),
  }),
  repeatKey: ({ amount: disputed, reason = "" }, context) => [
    getVerifiedAccountId(context),
    String(disputed ?? ""),
    reason,
  ],
  async freeze({ reason = "", amount: disputed }, context) {
    const snapshot = await requireVerifiedAccount(context);
    const { account, business } = snapshot;
    const shareMinor = getCustomerShareMinor(account.allocation);
    const formatAmount = (amountMinor: number): string =>
      formatMoney(amountMinor, business.currency);
    const amountMinor = parseMoney(disputed ?? 0, business.currency);
    if (amountMinor === null || amountMinor > shareMinor) {
      const message = `Give an amount up to the ${formatAmount(shareMinor)} that you owe, or none if all of it is wrong.`;
      return { ok: false, error: createInputError([{ pointer: "/amount", message }]) };
    }
    const request: HoldRequest = {
      kind: "dispute",
      accountId: account.id,
      reason,
      amountMinor: amountMinor || undefined,
    };
    const holds = await listActiveHolds(context.db, account.id, "dispute");
    const resolution = resolveHoldRequest(holds, amountMinor || null, account.allocation);
    const preview = {
      account: formatAccountName(account),
      in_dispute: amountMinor ? formatAmount(amountMinor) : "All that you owe",
      earlier_dispute: describeEarlierDisputes(resolution, snapshot),
      what_is_wrong: reason,
      what_happens: EFFECT_MESSAGES.dispute,
    };
    return { ok: true, request, preview, lockKey: getAccountLockKey(account.id) };
  },
});

export const requestHardshipTool = defineLocalWriteTool({
  ...sharedToolOptions,
  id: "request_hardship",
  allowsBillLink: true,
  title: "Ask for help with this bill",
  description: "Record that the customer cannot afford any plan on offer, and pause collection.",
  input: z.strictObject({
    reason: defineTextField("Your situation, and what you could pay", MAX_REASON_LENGTH).optional(),
  }),
  repeatKey: ({ reason = "" }, context) => [getVerifiedAccountId(context), reason],
  async freeze({ reason = "" }, context) {
    const { account } = await requireVerifiedAccount(context);
    const request: HoldRequest = { kind: "hardship", accountId: account.id, reason };
    const preview = {
      account: formatAccountName(account),
      your_situation: reason,
      what_happens: EFFECT_MESSAGES.hardship,
    };
    return { ok: true, request, preview, lockKey: getAccountLockKey(account.id) };
  },
});
