import { z } from "zod";
import { HoldKind, OutreachChannel } from "@/lib/platform/db/generated/enums";
import { defineEvent } from "@/lib/platform/events/domain-event";

// The subject of each event is the account's id, unless its comment says otherwise.

const FieldValue = z.union([z.string(), z.number()]).nullable();
const FieldChange = z.object({ from: FieldValue, to: FieldValue });

/** `formId` is the idempotency key of the form that created the account, if any. */
export const accountOpenedEvent = defineEvent(
  "account.opened",
  z.object({ number: z.string(), formId: z.string().optional() }),
);

/** Has one key per changed field, and `callConsent` if a new phone number revoked the consent. */
export const accountEditedEvent = defineEvent(
  "account.edited",
  z.record(z.string(), z.union([FieldChange, z.literal("ended")])),
);

export const accountClaimedEvent = defineEvent("account.claimed", z.object({}));

/** `sessionId` identifies the session, whose approvals carry the same id. */
export const billLinkVerifiedEvent = defineEvent(
  "account.verified_by_link",
  z.object({ source: z.string(), fact: z.string(), sessionId: z.string() }),
);

export const accountUnlockedEvent = defineEvent(
  "account.unlocked",
  z.object({ cleared: z.string(), note: z.string() }),
);

const ConsentPayload = z.object({ phone: z.string().nullable(), note: z.string() });

export const CALL_CONSENT_EVENTS = {
  given: defineEvent("consent.given", ConsentPayload),
  withdrawn: defineEvent("consent.withdrawn", ConsentPayload),
};

const LedgerPayload = z.object({ amountMinor: z.int(), description: z.string() });

export const LEDGER_EVENTS = {
  charge: defineEvent("ledger.charge", LedgerPayload),
  fee: defineEvent("ledger.fee", LedgerPayload),
  interest: defineEvent("ledger.interest", LedgerPayload),
  refund: defineEvent("ledger.refund", LedgerPayload),
  payment: defineEvent("ledger.payment", LedgerPayload),
  insurance: defineEvent("ledger.insurance", LedgerPayload),
  credit: defineEvent("ledger.credit", LedgerPayload),
  write_off: defineEvent("ledger.write_off", LedgerPayload),
  correction: defineEvent("ledger.correction", LedgerPayload),
};

/** `insuranceMinor` is the amount that is still expected from insurers. */
export const chargeEditedEvent = defineEvent(
  "charge.edited",
  z.object({
    chargeId: z.string(),
    description: z.string(),
    dueDate: FieldChange.optional(),
    insuranceMinor: FieldChange.optional(),
  }),
);

export const receiptEmailedEvent = defineEvent(
  "receipt.emailed",
  z.object({ entryId: z.string() }),
);

/** `reason` is a staff note, or the reference of the hold's customer request. */
const HoldPayload = z.object({ kind: z.enum(HoldKind), reason: z.string() });

export const holdPlacedEvent = defineEvent("hold.placed", HoldPayload);
export const holdLiftedEvent = defineEvent("hold.lifted", HoldPayload);

const ContactStopPayload = z.object({
  channel: z.enum(OutreachChannel),
  address: z.string().nullable(),
  note: z.string().optional(),
});

// The subject of a contact stop that has no account is the stop's id.
export const contactStoppedEvent = defineEvent("contact.stopped", ContactStopPayload);
/** The subject is the login. */
export const appointmentRemindersChangedEvent = defineEvent(
  "contact.appointment_reminders_changed",
  z.object({ isAllowed: z.boolean() }),
);
export const contactResumedEvent = defineEvent("contact.resumed", ContactStopPayload);

// The subject of a payment plan's event is the plan's reference.
export const planRecordedEvent = defineEvent(
  "agreement.recorded",
  z.object({ accountId: z.string(), payments: z.int(), channel: z.string() }),
);

export const InstallmentChangePayload = z.object({
  number: z.int(),
  amountMinor: z.int(),
  fromDate: z.string(),
  toDate: z.string(),
});

export const installmentRescheduledEvent = defineEvent(
  "agreement.rescheduled",
  InstallmentChangePayload,
);

/** `reason` is the description of the ledger entry that reversed a payment. */
export const planReopenedEvent = defineEvent(
  "agreement.reopened",
  z.object({ reason: z.string() }),
);

/** `reason` is a staff note. */
const PlanEndPayload = z.object({
  reason: z.string().optional(),
  missedDueDate: z.string().optional(),
});

export const PLAN_END_EVENTS = {
  ended: defineEvent("agreement.ended", PlanEndPayload),
  completed: defineEvent("agreement.completed", PlanEndPayload),
  broken: defineEvent("agreement.broken", PlanEndPayload),
};

export const AutopayStopCause = z.enum([
  "customer_request",
  "plan_ended",
  "plan_replaced",
  "plan_reopened",
  "hold",
  "chargeback",
  "refund",
  "restore",
  "notice_rejected",
]);
export type AutopayStopCause = z.infer<typeof AutopayStopCause>;

/** `why` is a staff note, which the customer receives. */
export const AutopayStopReason = z.union([
  z.object({ cause: AutopayStopCause }),
  z.object({ why: z.string() }),
]);

export const autopayStoppedEvent = defineEvent("autopay.stopped", AutopayStopReason);

export const autopayPausedEvent = defineEvent(
  "autopay.paused",
  z.object({ notifiesCustomer: z.boolean() }),
);
