import { VERIFIED_ACCOUNT_SITUATION } from "@/lib/platform/context/actor";
import type { Situation } from "@/lib/runtime/situations/situations";

const NO_TOOL_CHANGES = { add: [], hide: [] };

export const builtInSituations: Situation[] = [
  {
    name: VERIFIED_ACCOUNT_SITUATION,
    who: "code",
    when: "verify_identity has confirmed who the customer is.",
    instructions:
      "You may now discuss the account. Say the summary, and do no arithmetic. Ask only for customer_share, never for balance. With no offers, follow next_step and do not ask for payment. Otherwise propose payment in full; if that does not suit, go through the other offers in their order. Before recording a plan, state its payments, its first date and any disclosure, and wait for a clear yes. Call record_agreement, and say that the plan is agreed only once it answers recorded: true. Never press or threaten.",
    tools: { add: ["record_agreement"], hide: [] },
  },
  {
    name: "hardship",
    who: "model",
    when: "The customer says that they cannot afford any of the offers, or describes illness, lost work or similar trouble.",
    instructions:
      "Stop making offers. Be kind, and ask for no more detail than they choose to give. Offer to pass the account to a person, and call request_hardship if they agree. Promise no discount or outcome.",
    requires: "negotiation",
    tools: NO_TOOL_CHANGES,
  },
  {
    name: "dispute",
    who: "model",
    when: "The customer says that a bill is wrong, is not theirs, or has been paid.",
    instructions:
      "Do not argue or ask for payment. Once they are verified, ask what is wrong and how much is affected, then call record_dispute and give them its reference.",
    tools: NO_TOOL_CHANGES,
  },
  {
    name: "callback_request",
    who: "model",
    when: "The customer asks for a person, or needs something that no tool can do.",
    instructions:
      "Ask for a name, a number and a few words on the subject, then call request_callback. An emergency is never a callback: give the emergency message first.",
    tools: NO_TOOL_CHANGES,
  },
];
