import type { CustomerRequestKind } from "./create-customer-request";

interface CustomerRequestOutcome {
  label: string;
  /** The description that staff see beside the option. */
  effect: string;
  /** The email's text. It mentions no bill for a callback or a stop, whose requester is unverified. */
  customerMessage: string;
}

/** The only outcome that posts a ledger entry. */
export const DISPUTE_CREDIT_OUTCOME = "upheld";

const WITHDRAWN_OUTCOME = {
  label: "Withdrawn",
  effect: "The customer took it back. The balance stays.",
  customerMessage: "As you asked, we have closed your request.",
};

const CONVERSATION_OUTCOMES = {
  answered: {
    label: "Answered",
    effect: "What they type goes to the assistant again.",
    customerMessage: "Thank you for writing to us. Get in touch if you need anything else.",
  },
  no_response: {
    label: "They did not respond",
    effect: "They can still read the conversation.",
    customerMessage:
      "We did not hear back from you, and have closed the conversation. Get in touch if you still need us.",
  },
};

export const CUSTOMER_REQUEST_OUTCOMES: Record<
  CustomerRequestKind,
  Record<string, CustomerRequestOutcome>
> = {
  dispute: {
    [DISPUTE_CREDIT_OUTCOME]: {
      label: "Upheld, with a credit",
      effect: "The amount below is credited as the hold is lifted.",
      customerMessage: "We looked into what you told us, and have credited your account.",
    },
    corrected: {
      label: "Upheld, already corrected",
      effect: "The ledger is right by now, so nothing is posted.",
      customerMessage: "We looked into what you told us, and have corrected your account.",
    },
    rejected: {
      label: "Not upheld",
      effect: "The disputed amount is due again.",
      customerMessage: "We looked into what you told us, and found the amount to be right.",
    },
    withdrawn: WITHDRAWN_OUTCOME,
  },
  hardship: {
    arranged: {
      label: "Help agreed",
      effect: "Record the plan or credit on the account first.",
      customerMessage: "We have updated your account with what we agreed.",
    },
    declined: {
      label: "No change",
      effect: "The balance and the plans on offer stay.",
      customerMessage: "We have considered your request, and cannot offer other terms at present.",
    },
    withdrawn: WITHDRAWN_OUTCOME,
  },
  callback: {
    reached: {
      label: "Spoke to them",
      effect: "Nothing more is needed.",
      customerMessage: "Thank you for speaking with us. Get in touch if you need anything else.",
    },
    unreachable: {
      label: "Could not reach them",
      effect: "They will have to get in touch again.",
      customerMessage:
        "We tried to call you and could not get through. Please get in touch when it suits you.",
    },
  },
  chat: CONVERSATION_OUTCOMES,
  urgent: CONVERSATION_OUTCOMES,
  stop_contact: {
    stopped: {
      label: "Contact stopped",
      effect: "Place the hold on their account, or remove their details, first.",
      customerMessage: "We have stopped contacting you, as you asked.",
    },
    not_found: {
      label: "Not in our records",
      effect: "Nothing here has their details.",
      customerMessage:
        "We have dealt with your request. If you hear from us again, please tell us.",
    },
  },
};

export function findCustomerRequestOutcome(
  kind: CustomerRequestKind,
  outcome: string | null,
): CustomerRequestOutcome | undefined {
  return Object.entries(CUSTOMER_REQUEST_OUTCOMES[kind]).find(([key]) => key === outcome)?.[1];
}
