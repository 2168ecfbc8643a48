import type { Execution } from "@/lib/platform/db/generated/client";

/** Who approved a write: the customer in a flow, staff on a form, or a stored autopay consent. */
export type CaseApprover = "customer" | "staff" | "autopay";

/** The stored `Execution.channel` of a write that staff approved. */
export const STAFF_CHANNEL = "desk";

/** The stored `Execution.channel` of an automatic charge. */
export const AUTOPAY_CHANNEL = "autopay";

export function getCaseApprover({ channel }: Pick<Execution, "channel">): CaseApprover {
  if (channel === STAFF_CHANNEL) return "staff";
  return channel === AUTOPAY_CHANNEL ? "autopay" : "customer";
}

/** The id of the login that is the execution's actor, or null for a call. */
export function getActorUserId({ actor }: Pick<Execution, "actor">): string | null {
  return /^user:(.+)$/.exec(actor)?.[1] ?? null;
}

/** Only the actor can open the case's page, so the customer cannot after a call or a staff form. */
export function hasCustomerCasePage(execution: Pick<Execution, "actor" | "channel">): boolean {
  return getActorUserId(execution) !== null && getCaseApprover(execution) !== "staff";
}
