import { formatHolderName } from "@/lib/features/billing";
import { openLostReplyCase, type CaseCustomerContact } from "@/lib/features/cases";
import type { CommandContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import type { Execution } from "@/lib/platform/db/generated/client";
import { readSettings } from "@/lib/platform/settings/business-settings";
import type { ToolCatalog } from "@/lib/runtime/tools/tool-catalog";
import { isJsonObject } from "@/lib/shared/json";
import { parsePhone } from "@/lib/shared/text/contact-details";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";
import type { CallResult } from "./call-result";
import { findUnacknowledgedWrites } from "./find-unacknowledged-writes";

const toOptionalString = (value: unknown): string | undefined =>
  typeof value === "string" ? value : undefined;

/** Resolves the contact from the write's preview, the verified account and the call's number. */
async function findCustomerContact(
  db: DbClient,
  { sessionId, preview }: Execution,
): Promise<CaseCustomerContact> {
  const previewFields = isJsonObject(preview) ? preview : {};
  const call = await db.call.findUnique({ where: { id: sessionId } });
  const verification = await db.verification.findFirst({
    where: { sessionId },
    orderBy: { id: "desc" },
    include: { account: true },
  });
  const account = verification?.account;
  const phone = parsePhone(
    toOptionalString(previewFields.phone) ?? "",
    (await readSettings(db)).country,
  );
  return {
    customerName: account
      ? formatHolderName(account)
      : (toOptionalString(previewFields.for ?? previewFields.name) ?? "A caller"),
    customerEmail: account?.email ?? null,
    customerPhone: phone ?? account?.phone ?? call?.number ?? null,
  };
}

/** Opens at most one case per write whose reply was lost. `toolResults` must be in call order. */
export async function openLostReplyCases(
  context: CommandContext,
  catalog: ToolCatalog,
  callId: string,
  toolResults: CallResult["tools"],
): Promise<void> {
  const { db } = context;
  for (const execution of await findUnacknowledgedWrites(db, callId, toolResults)) {
    const tool = catalog.tools.get(execution.toolId);
    // Verification is journaled as a write, but has no result to tell the customer.
    if (tool?.hasSecretInput) continue;
    const title = tool?.title ?? formatKeyAsLabel(execution.toolId);
    await openLostReplyCase(context, execution, {
      title,
      ...(await findCustomerContact(db, execution)),
    });
  }
}
