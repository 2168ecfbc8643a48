import { createOverdueReminder } from "@/lib/features/outreach/delivery/reminder-email";
import { listDebtors } from "@/lib/features/outreach/list-debtors";
import { connectDatabase } from "@/lib/platform/db/client";
import { renderEmailHtml } from "@/lib/platform/notifications/render-email";
import { readSettings } from "@/lib/platform/settings/business-settings";

/**
 * Renders the account's reminder with the demo's secret and origin. The demo sends one only within
 * contact hours, which a test on the real clock cannot rely on.
 */
export async function renderReminderEmail(accountId: string) {
  const db = connectDatabase(process.env.DEMO_DATABASE_URL!, 1);
  try {
    const [debtor] = await listDebtors(db, { equals: accountId });
    const business = await readSettings(db);
    const step = { kind: "overdue", date: "2026-10-01", amountMinor: debtor.balanceMinor };
    const authorization = { debtor, business, step, to: debtor.email };
    const email = await createOverdueReminder(process.env.DEMO_SECRET!).render(
      { accountId },
      { db, now: Date.now(), portalUrl: process.env.DEMO_URL, business, authorization },
    );
    return { html: renderEmailHtml(email, business), action: email.action };
  } finally {
    await db.$disconnect();
  }
}
