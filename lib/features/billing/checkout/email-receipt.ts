import { z } from "zod";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import { deduplicateRequest } from "@/lib/platform/commands/idempotency";
import type { UserActor } from "@/lib/platform/context/actor";
import type { CommandContext, RootContext } from "@/lib/platform/context/app-context";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { defineNotification } from "@/lib/platform/notifications/template";
import { SUCCESS, toFailure, type Result } from "@/lib/shared/result";
import { receiptEmailedEvent } from "../events";
import { describeReceipt } from "./describe-receipt";
import { loadReceipt } from "./load-receipt";

/** It goes only to the account's address, because its statement code grants access to the bill. */
export const counterReceiptNotification = defineNotification({
  name: "counter_receipt",
  category: "transactional",
  payload: z.object({ entryId: z.string() }),
  async render({ entryId }, context) {
    const receipt = await loadReceipt(context, entryId);
    if (!receipt?.account.email) return null;
    const text = describeReceipt(receipt, `${context.portalUrl}/billing`);
    const sectionFacts = text.sections.flatMap(({ title, rows, total }): [string, string][] => [
      [title, ""],
      ...[...rows, ...(total ? [total] : [])].map(({ label, amount, detail }): [string, string] => [
        label,
        detail ? `${amount} (${detail})` : amount,
      ]),
    ]);
    return {
      to: receipt.account.email,
      subject: `${text.title}: ${context.business.name}`,
      heading: text.title,
      paragraphs: text.warnings,
      facts: [...text.facts, ...sectionFacts],
      closing: text.closing,
    };
  },
});

export async function enqueueReceiptEmail(
  context: CommandContext,
  entryId: string,
): Promise<Result> {
  const receipt = await loadReceipt(context, entryId);
  if (!receipt) return toFailure("NOT_FOUND", "There is no such receipt.");
  const { id: subject, email } = receipt.account;
  if (!email) return toFailure("CHANGED", "This account has no email address. Add one first.");
  await emitEvent(context, receiptEmailedEvent, { subject, payload: { entryId } });
  return SUCCESS;
}

export function emailReceipt(
  context: RootContext<UserActor>,
  entryId: string,
  input: { nonce: string },
): Promise<Result> {
  const request = { name: "desk_email_receipt", input: [entryId, input], data: z.null() };
  return executeCommand(context, (transaction) => enqueueReceiptEmail(transaction, entryId), {
    idempotency: deduplicateRequest(request),
  });
}
