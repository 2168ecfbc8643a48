import type { AppContext } from "@/lib/platform/context/app-context";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { DEBTOR_BATCH_SIZE, listDebtors } from "./list-debtors";
import { listDueOutreach, type DueOutreach } from "./list-due-outreach";
import { findNextContactTime } from "./policy/contact-hours";
import {
  evaluateOutreachPolicy,
  type OutreachChannel,
  type OutreachSkipReason,
} from "./policy/outreach-policy";

const MAX_PREVIEW_ROWS = 100;

interface OutreachPreview {
  count: number;
  /** The first `MAX_PREVIEW_ROWS` recipients. */
  listed: (DueOutreach & { to: string })[];
  skipped: Map<OutreachSkipReason, number>;
}

/** Evaluates each due step at its next contact time, without writing. */
export async function previewOutreach(
  context: AppContext<unknown>,
  channel: OutreachChannel,
): Promise<OutreachPreview> {
  const { db, now } = context;
  const business = await readSettings(db);
  const preview: OutreachPreview = { count: 0, listed: [], skipped: new Map() };
  for (let afterId: string | undefined = ""; afterId !== undefined;) {
    const debtors = await listDebtors(db, { gt: afterId });
    for (const due of await listDueOutreach(context, business, debtors, channel)) {
      const decision = evaluateOutreachPolicy(
        channel,
        due.policyInput,
        findNextContactTime(due.policyInput.zones, now) ?? now,
      );
      if (!decision.ok)
        preview.skipped.set(
          decision.error.code,
          (preview.skipped.get(decision.error.code) ?? 0) + 1,
        );
      else if ((preview.count += 1) <= MAX_PREVIEW_ROWS)
        preview.listed.push({ ...due, ...decision.data });
    }
    afterId = debtors[DEBTOR_BATCH_SIZE - 1]?.id;
  }
  return preview;
}
