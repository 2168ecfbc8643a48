import {
  createBillLinkPath,
  formatAccountLabel,
  formatDisputeInstructions,
  formatHolderName,
  getStatementLines,
} from "@/lib/features/billing";
import type { DbClient } from "@/lib/platform/db/client";
import {
  defineNotification,
  type NotificationTemplate,
  type RenderedEmail,
} from "@/lib/platform/notifications/template";
import { formatMoney } from "@/lib/shared/money/money";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { formatDate } from "@/lib/shared/time/format-time";
import { createOptOutToken, getOptOutPath } from "../opt-out";
import { recordDeliveryOutcome } from "../outreach-attempt-repository";
import { getAuthorizedOutreach, outreachJobs, type AuthorizedOutreach } from "./authorize-outreach";

function formatAmountDueParagraph(
  { step, debtor, business }: AuthorizedOutreach,
  today: string,
): string {
  const amount = formatMoney(step.amountMinor, business.currency);
  const account = `${business.name} ${formatAccountLabel(debtor)}`;
  if (step.kind === "overdue") return `${amount} on your ${account} is past due.`;
  const due = `${step.dueDate < today ? "was" : "is"} due on ${formatDate(step.dueDate)}`;
  return `A payment of ${amount} on the plan for your ${account} ${due}.`;
}

async function buildReminderEmail(
  outreach: AuthorizedOutreach,
  { db, now, portalUrl }: { db: DbClient; now: number; portalUrl: string },
  secret: string,
): Promise<RenderedEmail> {
  const { debtor, business, step, to } = outreach;
  const today = getLocalDate(now, business.timeZone);
  const token = createOptOutToken(secret, debtor.id, to);
  const billPath = createBillLinkPath(secret, debtor, "email", now);
  const toUrl = (path: string): string => new URL(path, portalUrl).href;
  return {
    to,
    id: `${debtor.id}.${step.kind}.${step.date}`,
    // The subject and the first lines appear on lock screens, so they do not mention the debt.
    subject: `A message from ${business.name}`,
    heading: "About your account",
    paragraphs: [
      `Hello ${formatHolderName(debtor)},`,
      "If you have already been in touch about this, thank you.",
      formatAmountDueParagraph(outreach, today),
      "You can pay, or tell us that you can't afford to, from your account.",
    ],
    facts: await getStatementLines({ db }, debtor, today, business.currency),
    action: { label: "See your account", url: toUrl(billPath) },
    closing: formatDisputeInstructions(business, toUrl("/billing")),
    optOut: {
      pageUrl: toUrl(getOptOutPath(token)),
      oneClickUrl: toUrl(`/api${getOptOutPath(token)}`),
    },
  };
}

const MAX_REASON_CHARS = 500;

/** `secret` signs the bill and opt-out links. A transient failure retries the job, including the policy. */
export function createOverdueReminder(secret: string): NotificationTemplate<{ accountId: string }> {
  return defineNotification({
    ...outreachJobs.email,
    category: "collections",
    render(_params, context) {
      const outreach = getAuthorizedOutreach(context.authorization);
      return buildReminderEmail(outreach, context, secret);
    },
    onDelivered(_params, context, { to }) {
      const outreach = getAuthorizedOutreach(context.authorization);
      return recordDeliveryOutcome(context, outreach, { outcome: "sent", address: to });
    },
    // Without an attempt for this step, each daily run would enqueue it again.
    onRejected(_params, context, { message }) {
      const outreach = getAuthorizedOutreach(context.authorization);
      const reason = message.slice(0, MAX_REASON_CHARS);
      return recordDeliveryOutcome(context, outreach, {
        outcome: "rejected",
        address: outreach.to,
        reason,
      });
    },
  });
}
