import { z } from "zod";
import { STAFF_ROLES } from "@/lib/platform/context/actor";
import type { DbClient } from "@/lib/platform/db/client";
import { defineNotification } from "@/lib/platform/notifications/template";
import { formatMoney } from "@/lib/shared/money/money";
import { formatDate } from "@/lib/shared/time/format-time";
import { formatAccountLabel } from "../accounts/account-identifiers";
import { InstallmentChangePayload } from "../events";
import { getPaymentPlanPath, parsePaymentPlan } from "../plans/plan-repository";
import { formatPlanLines } from "../plans/plan-terms";

/** The address of the signed-in customer with `actorKey`. Null for a caller or for staff. */
async function findCustomerEmail(db: DbClient, actorKey?: string): Promise<string | null> {
  const [actorKind, id] = actorKey?.split(":") ?? [];
  if (actorKind !== "user" || id === undefined) return null;
  return (await db.user.findFirst({ where: { id, role: { notIn: STAFF_ROLES } } }))?.email ?? null;
}

/** The recipient is resolved at delivery, which saves a query while a caller records a plan. */
export const planCopyNotification = defineNotification({
  name: "plan_copy_email",
  category: "transactional",
  payload: z.object({ reference: z.string() }),
  async render({ reference }, { db, business, portalUrl }) {
    const { account, ...row } = await db.paymentPlan.findUniqueOrThrow({
      where: { reference },
      include: { account: { select: { email: true } } },
    });
    const plan = parsePaymentPlan(row);
    const to = account.email ?? (await findCustomerEmail(db, plan.evidence.actor));
    if (to === null) return null;
    const { terms } = plan;
    const { termLines, scheduleLines } = formatPlanLines(terms);
    return {
      to,
      subject: `Your copy: ${business.name}`,
      heading: "Your payment plan",
      paragraphs: [`This is what was agreed for the ${formatAccountLabel(terms)}. Please keep it.`],
      facts: [["Reference", reference], ...termLines, ...scheduleLines],
      action: {
        label: "Follow your plan",
        url: new URL(getPaymentPlanPath(reference), portalUrl).href,
      },
    };
  },
});

export const installmentRescheduledNotification = defineNotification({
  name: "installment_rescheduled_email",
  category: "transactional",
  payload: InstallmentChangePayload.extend({ reference: z.string(), actor: z.string() }),
  async render({ reference, actor, amountMinor, fromDate, toDate }, { db, business, portalUrl }) {
    const { account } = await db.paymentPlan.findUniqueOrThrow({
      where: { reference },
      select: { account: { select: { email: true } } },
    });
    const to = account.email ?? (await findCustomerEmail(db, actor));
    if (to === null) return null;
    return {
      to,
      subject: `Your copy: ${business.name}`,
      heading: "Your payment date has changed",
      paragraphs: ["The other payments of your plan stay as they were. Please keep this copy."],
      facts: [
        ["Reference", reference],
        ["Payment", formatMoney(amountMinor, business.currency)],
        ["Earlier date", formatDate(fromDate)],
        ["New date", formatDate(toDate)],
      ],
      action: {
        label: "Follow your plan",
        url: new URL(getPaymentPlanPath(reference), portalUrl).href,
      },
    };
  },
});
