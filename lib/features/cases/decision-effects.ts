import { getCaseApprover } from "./case-approver";
import { getDispatchMetadata, type ExecutionCaseRecord } from "./case-repository";
import { getCustomerCaseMessage } from "./customer-messages";
import type { CaseOutcome } from "./events";

/** What `settleCase` does to the records, to the lock key and for the customer, in staff's words. */
export type DecisionEffects = Record<"records" | "block" | "message", string>;

const PAYMENT_EFFECTS = {
  happened: "The payment is posted to the account. The card is not charged again.",
  did_not_happen: "The payment does not count toward the balance.",
};

/** By tool id, for the writes whose transport changes local records. */
const RECORD_EFFECTS: NodeJS.Dict<Record<CaseOutcome, string>> = {
  pay: PAYMENT_EFFECTS,
  autopay: {
    ...PAYMENT_EFFECTS,
    did_not_happen: `${PAYMENT_EFFECTS.did_not_happen} Autopay can try again.`,
  },
  refund: {
    happened: "The refund is posted to the account. It is not sent again.",
    did_not_happen: "The refund does not count toward the balance.",
  },
};

const DEFAULT_RECORD_EFFECTS = {
  happened: "Recorded as done, with a receipt. Nothing is sent again.",
  did_not_happen: "Recorded as not done. Nothing is sent again.",
};

export function describeDecisionEffects(
  { execution, customerEmail }: ExecutionCaseRecord,
  outcome: CaseOutcome,
): DecisionEffects {
  const isAbsent = outcome === "did_not_happen";
  const canLookUp = isAbsent && getDispatchMetadata(execution).canLookUp;
  const records = (RECORD_EFFECTS[execution.toolId] ?? DEFAULT_RECORD_EFFECTS)[outcome];
  const retry =
    getCaseApprover(execution) === "customer" ? "They can ask again" : "It can be tried again";
  return {
    records: canLookUp ? `${records} Duebook keeps looking for it for a day.` : records,
    block: isAbsent ? `Lifted. ${retry}, so if you are wrong there could be two.` : "Lifted.",
    message:
      customerEmail === null
        ? "None: there is no address. A callback is added to the inbox."
        : `“${getCustomerCaseMessage(outcome, execution).advice}”`,
  };
}
