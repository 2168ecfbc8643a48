import type { Execution } from "@/lib/platform/db/generated/client";
import type { CaseState } from "@/lib/platform/db/generated/enums";
import { getCaseApprover } from "./case-approver";

interface CaseMessage {
  heading: string;
  advice: string;
}

/** The text of the customer's case page and status email. */
export const CUSTOMER_CASE_MESSAGES = {
  open: {
    heading: "We are checking on this",
    advice:
      "We don't yet know whether it went through. Please don't repeat it. We will tell you as soon as we know.",
  },
  happened: {
    heading: "It went through",
    advice: "We checked, and your request went through. There is nothing more for you to do.",
  },
  did_not_happen: {
    heading: "It did not go through",
    advice:
      "We checked, and nothing was booked or charged. If you still want it, please ask again.",
  },
} satisfies Record<CaseState, CaseMessage>;

/** The advice about a write that the customer did not request: a refund or an automatic charge. */
export const UNREQUESTED_CASE_ADVICE = {
  open: "We don't yet know whether it went through. We will tell you as soon as we know.",
  happened: "We checked, and it went through. There is nothing for you to do.",
  did_not_happen: "We checked, and it did not go through. No money was moved.",
} satisfies Record<CaseState, string>;

export function getCustomerCaseMessage(
  state: CaseState,
  execution: Pick<Execution, "channel">,
): CaseMessage {
  const message = CUSTOMER_CASE_MESSAGES[state];
  return getCaseApprover(execution) === "customer"
    ? message
    : { ...message, advice: UNREQUESTED_CASE_ADVICE[state] };
}
