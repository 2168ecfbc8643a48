import { formatHolderName } from "@/lib/features/billing";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import { defineJobHandler, type JobHandler } from "@/lib/platform/jobs/job";
import { authorizeNotification } from "@/lib/platform/notifications/policy";
import { recordDeliveryOutcome } from "../outreach-attempt-repository";
import { applyContactRules, getAuthorizedOutreach, outreachJobs } from "./authorize-outreach";

type DialResult =
  | { outcome: "placed"; callId: string }
  | {
      outcome: "not_placed" | "unknown";
      reason: "dialer_unreachable" | "dialer_response_invalid" | `dialer_http_${number}`;
    };

/** Requests a call at most once. */
export type Dialer = (call: {
  to: string;
  businessName: string;
  customerName: string;
}) => Promise<DialResult>;

export function createReminderCallHandler(dial: Dialer): JobHandler {
  return defineJobHandler(outreachJobs.call, async (params, { db, now }) => {
    const context = { db, now, actor: SYSTEM_ACTOR };
    const request = { category: "collections", channel: "call", params } as const;
    const authorization = await authorizeNotification(context, request, applyContactRules);
    if (!authorization) return;
    const outreach = getAuthorizedOutreach(authorization);
    const result = await dial({
      to: outreach.to,
      businessName: outreach.business.name,
      customerName: formatHolderName(outreach.debtor),
    });
    await recordDeliveryOutcome(context, outreach, { ...result, followsId: outreach.attemptId });
  });
}
