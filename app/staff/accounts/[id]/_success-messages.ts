/** The message for each value of the account page's `done` parameter. */
export const ACCOUNT_SUCCESS_MESSAGES = {
  opened: "The account is open.",
  edited: "The details are saved.",
  posted: "The entry is in the ledger.",
  corrected: "The entry is voided.",
  insurance_posted: "The insurance posting is in the ledger.",
  charge_edited: "The charge is saved.",
  consent: "The choice about automated calls is recorded.",
  planned: "The plan is recorded.",
  ended: "The plan has ended.",
  held: "The hold is in place.",
  lifted: "The hold is lifted.",
  contact_resumed: "The request to stop contact is lifted.",
  autopay_stopped: "Autopay has stopped.",
  refunded: "The refund is on its way, and is in the ledger.",
  refund_waiting:
    "Stripe is asking the payer for their bank details. The refund goes in the ledger once it is sent.",
  refund_unknown:
    "It is not known whether the refund went through. A case is open, so do not repeat it.",
  unlocked: "The failed tries are cleared.",
};

export type AccountSuccessCode = keyof typeof ACCOUNT_SUCCESS_MESSAGES;
