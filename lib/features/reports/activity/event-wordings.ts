// The wording of every domain event. A test fails for a `defineEvent` that has none here.
import { HOLD_KIND_LABELS } from "@/lib/features/billing";
import { CUSTOMER_REQUEST_KIND_LABELS, CUSTOMER_REQUEST_OUTCOMES } from "@/lib/features/requests";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";
import { formatFields, type StoredPayload } from "./stored-payload";
import {
  formatNotes,
  formatSchedule,
  getCodeLabel,
  pickFields,
  withAmount,
  type DetailsFormatter,
  type Wordings,
} from "./wording";

function describeChangedFields(keys: string[] = []): string | undefined {
  const labels = keys.map((key) => formatKeyAsLabel(key).toLowerCase()).join(", ");
  return labels && `Changed: ${labels}`;
}

const APPOINTMENT_WORDINGS = {
  "appointment.booked": ["Appointment booked", formatSchedule],
  "appointment.moved": [
    "Appointment rescheduled",
    (payload, context) => [
      ...formatSchedule(payload, context).map((line) => `To ${line}`),
      describeChangedFields(payload.changedFields?.filter((field) => field !== "time")),
    ],
  ],
  "appointment.cancelled": ["Appointment canceled", formatSchedule],
  "appointment.cancelled_late": ["Marked as a late cancellation", formatNotes],
  "appointment.overbooked": ["Double-booked on purpose", pickFields("overlaps")],
  "appointment.updated": [
    "Appointment edited",
    ({ changedFields }) => [describeChangedFields(changedFields)],
  ],
  "appointment.series_booked": ["Weekly series booked", pickFields("references")],
  "appointment.confirmed": ["Appointment marked as confirmed"],
  "appointment.unconfirmed": ["Appointment marked as not confirmed"],
  "appointment.conflict_accepted": ["Kept as booked after a change of availability"],
  "appointment.arrived": ["Checked in"],
  "appointment.done": ["Checked out"],
  "appointment.no_show": ["Marked as a no-show", formatNotes],
  "appointment.unmarked": ["Appointment set back to booked"],
  "appointment.charged": [withAmount("Appointment charged")],
  "appointment.charge_voided": [withAmount("Appointment charge voided"), formatNotes],
  "appointment.fee_posted": [withAmount("Missed appointment fee charged")],
  "appointment.fee_waived": [withAmount("Missed appointment fee waived")],
} satisfies Wordings;

const PAYMENT_KIND_LABELS = {
  checkout: "Online payment",
  autopay: "Automatic payment",
  refund: "Refund",
  dispute: "Chargeback",
};

const PAYMENT_STATE_PHRASES = {
  started: "started",
  open: "waiting for the customer",
  processing: "waiting for the bank",
  moved: "went through",
  failed: "did not go through",
};

const formatLedgerDetails: DetailsFormatter = (payload, context) => [
  ...formatNotes(payload),
  ...pickFields("method")(payload, context),
];

const MONEY_WORDINGS = {
  "ledger.charge": [withAmount("Charge"), formatLedgerDetails],
  "ledger.fee": [withAmount("Fee"), formatLedgerDetails],
  "ledger.interest": [withAmount("Interest"), formatLedgerDetails],
  "ledger.refund": [withAmount("Refund"), formatLedgerDetails],
  "ledger.payment": [withAmount("Payment received"), formatLedgerDetails],
  "ledger.insurance": [withAmount("Insurance payment or denial posted"), formatLedgerDetails],
  "ledger.credit": [withAmount("Credit"), formatLedgerDetails],
  "ledger.write_off": [withAmount("Write-off"), formatLedgerDetails],
  "ledger.correction": [withAmount("Ledger entry voided"), formatNotes],
  "charge.edited": ["Charge edited", pickFields("description", "dueDate", "insuranceMinor")],
  "receipt.emailed": ["Receipt queued to be emailed"],
  "payment.state_changed": [
    (payload, context) => {
      const kind =
        payload.amountMinor === 0
          ? "Saving a card"
          : getCodeLabel(PAYMENT_KIND_LABELS, payload.kind);
      const title = `${kind} ${getCodeLabel(PAYMENT_STATE_PHRASES, payload.state)}`;
      return payload.amountMinor === 0 ? title : withAmount(title)(payload, context);
    },
  ],
  "refund.ordered": [withAmount("Refund ordered"), formatNotes],
  "agreement.recorded": ["Payment plan agreed", pickFields("payments")],
  "agreement.rescheduled": [
    "Installment rescheduled",
    ({ amountMinor, fromDate, toDate }, context) =>
      formatFields({ amountMinor, dueDate: { from: fromDate, to: toDate } }, context),
  ],
  "agreement.reopened": ["Payment plan reopened", formatNotes],
  "agreement.ended": ["Payment plan ended", formatNotes],
  "agreement.completed": ["Payment plan paid in full"],
  "agreement.broken": ["Payment plan ended by a missed installment", pickFields("missedDueDate")],
  "autopay.started": ["Autopay turned on", pickFields("card", "consent")],
  "autopay.stopped": ["Autopay stopped", pickFields("cause", "why")],
  "autopay.paused": ["Autopay paused"],
  "autopay.date_changed": [
    "Autopay date changed",
    ({ delayDays }, context) => formatFields({ daysAfterDueDate: delayDays }, context),
  ],
  "autopay.announced": [withAmount("Automatic payment announced"), pickFields("chargeOn")],
  "autopay.declined": ["Autopay card declined", pickFields("retryOn")],
  "autopay.notice_rejected": ["Autopay notice could not be delivered"],
} satisfies Wordings;

const BILL_LINK_FACT_LABELS = {
  date_of_birth: "date of birth",
  phone: "phone number",
  zip: "ZIP code",
};

function describeContactChannel({ channel }: StoredPayload): string {
  return channel === "call" ? "Calls" : "Emails";
}

const ACCOUNT_WORDINGS = {
  "account.opened": ["Account opened"],
  "account.edited": ["Account details edited", formatFields],
  "account.claimed": ["Account linked to a sign-in with its statement code"],
  "account.verified_by_link": [
    "Bill opened from a bill link",
    ({ fact }) => [fact && `Confirmed the ${getCodeLabel(BILL_LINK_FACT_LABELS, fact)}`],
  ],
  "account.unlocked": ["Identity checks unlocked", formatNotes],
  "consent.given": ["Consent to automated calls recorded", pickFields("phone", "note")],
  "consent.withdrawn": ["Consent to automated calls withdrawn", pickFields("phone", "note")],
  "hold.placed": [
    ({ kind }) => `Hold placed: ${getCodeLabel(HOLD_KIND_LABELS, kind)}`,
    formatNotes,
  ],
  "hold.lifted": [
    ({ kind }) => `Hold lifted: ${getCodeLabel(HOLD_KIND_LABELS, kind)}`,
    formatNotes,
  ],
  "contact.stopped": [
    (payload) => `${describeContactChannel(payload)} about the bill stopped`,
    pickFields("address", "note"),
  ],
  "contact.resumed": [
    (payload) => `${describeContactChannel(payload)} about the bill allowed again`,
    pickFields("address", "note"),
  ],
  "contact.appointment_reminders_changed": [
    ({ isAllowed }) => `Appointment reminders turned ${isAllowed ? "on" : "off"}`,
  ],
} satisfies Wordings;

const PERSON_WORDINGS = {
  "person.added": ["Record added"],
  "person.edited": [
    "Details edited",
    ({ changed }) => [describeChangedFields(changed?.split(","))],
  ],
  "person.guarantor_changed": [
    "Guarantor changed",
    ({ accountId }, { getName }) => [`Now: ${getName(accountId) ?? "none"}`],
  ],
  "person.merged": [
    "Duplicate record merged",
    pickFields("name", "email", "phone", "dateOfBirth", "chartNumber", "appointments"),
  ],
  "person.linked": ["Linked to a sign-in by date of birth"],
  "person.link_failed": ["Wrong date of birth given at sign-in"],
  "person.unlinked": ["Email address unlinked", pickFields("email")],
  "person.link_allowed": ["Sign-in allowed again", pickFields("email")],
  "profile.finished": ["Profile completed"],
} satisfies Wordings;

const REQUEST_OUTCOME_LABELS = Object.fromEntries(
  Object.values(CUSTOMER_REQUEST_OUTCOMES).flatMap((outcomes) =>
    Object.entries(outcomes).map(([outcome, { label }]) => [outcome, label]),
  ),
);

const CHECK_RESULT_PHRASES = {
  found: "found in the other system",
  not_found: "not found in the other system",
  could_not_check: "the other system gave no answer",
};

function describeAssignment({ assignee }: StoredPayload): string {
  return assignee ? `Assigned to ${wrapBidiIsolate(assignee)}` : "Unassigned";
}

const INBOX_WORDINGS = {
  "inbox.assigned": [describeAssignment],
  "message.failed": ["Email could not be delivered"],
  "message.closed": [
    ({ outcome }) => `Failed email ${outcome === "retried" ? "queued again" : "dismissed"}`,
  ],
  "request.updated": ["Request updated"],
  "request.message_added": [
    ({ sender }) => (sender === "staff" ? "Reply sent in chat" : "Chat message received"),
  ],
  "request.escalated": ["Request marked as urgent"],
  "request.chat_switched": [
    ({ recipient }) => `Went back to ${recipient === "staff" ? "staff" : "the assistant"} in chat`,
  ],
  "case.opened": ["Case opened", ({ title }) => [title]],
  "case.assigned": [describeAssignment],
  "case.noted": ["Note added to a case"],
  "case.checked": [({ result }) => `Case checked: ${getCodeLabel(CHECK_RESULT_PHRASES, result)}`],
  "request.opened": [({ kind }) => `${getCodeLabel(CUSTOMER_REQUEST_KIND_LABELS, kind)} received`],
  "request.closed": [
    ({ outcome }) => `Request closed: ${getCodeLabel(REQUEST_OUTCOME_LABELS, outcome)}`,
    pickFields("note", "message"),
  ],
  "case.resolved": [
    ({ outcome }) => `Case settled: it ${outcome === "happened" ? "went" : "did not go"} through`,
    formatNotes,
  ],
  "case.reopened": ["Case reopened", formatNotes],
  "case.closed": ["Case closed", formatNotes],
  "case.escalated": ["Case passed to staff for a decision"],
} satisfies Wordings;

const formatTimeOff: DetailsFormatter = ({ provider, startsAt, endsAt }, context) =>
  formatFields({ provider, from: startsAt, until: endsAt }, context);

const SCHEDULE_WORDINGS = {
  "time_off.added": ["Time off added", formatTimeOff],
  "time_off.removed": ["Time off removed", formatTimeOff],
  "holiday.saved": ["Holiday saved", ({ name }) => [name && wrapBidiIsolate(name)]],
  "holiday.removed": ["Holiday removed"],
  "provider.date_changed": ["Hours changed for one date", formatFields],
  "provider.saved": ["Provider saved", formatFields],
  "provider.photo_changed": ["Provider photo changed"],
  "provider.archived": ["Provider archived"],
  "provider.restored": ["Provider restored"],
  "service.saved": ["Service saved", formatFields],
  "service.archived": ["Service archived"],
  "service.restored": ["Service restored"],
  "room.saved": ["Room saved"],
  "room.archived": ["Room archived"],
  "room.restored": ["Room restored"],
} satisfies Wordings;

const SETTINGS_WORDINGS = {
  "settings.changed": ["Settings changed", formatFields],
  "answer.saved": ["Answer saved", pickFields("topic", "text")],
  "answer.removed": ["Answer removed", pickFields("topic")],
  "connection.saved": ["Connection saved", formatFields],
  "connection.removed": ["Connection removed"],
  "owner.created": ["First owner set up"],
  "staff.invited": ["Staff member invited", pickFields("email", "role")],
  "staff.role_changed": ["Staff role changed", pickFields("email", "role")],
  "staff.provider_linked": [
    ({ provider }) => `Sign-in ${provider ? "linked to" : "unlinked from"} a provider`,
    pickFields("email", "provider"),
  ],
  "calendar_feed.created": ["Calendar feed created", pickFields("provider")],
  "calendar_feed.revoked": ["Calendar feed turned off"],
  "staff.removed": ["Staff member removed", pickFields("email")],
  "jobs.retried": ["Failed background work retried", pickFields("count")],
} satisfies Wordings;

const IMPORT_CHOICE_LABELS = {
  keep: "Kept the balance in Duebook",
  post: "Posted the file's difference",
  adjust: "Adjusted the balance",
};

const DATA_WORDINGS = {
  "import.published": ["File imported", formatFields],
  "import.decided": [
    "Import difference decided",
    (payload, context) => [
      getCodeLabel(IMPORT_CHOICE_LABELS, payload.choice),
      ...formatFields({ differenceMinor: payload.withheldMinor }, context),
      ...formatNotes(payload),
    ],
  ],
  "import.released": ["Import holds lifted on matching accounts", pickFields("accounts")],
  "list.exported": ["List downloaded as CSV"],
  "person.exported": ["Person's data downloaded"],
  "account.exported": ["Account's data downloaded"],
  "profile.exported": ["Own data downloaded"],
  "backup.restored": [
    "Backup restored",
    ({ createdAt }, context) => formatFields({ backupFrom: createdAt }, context),
  ],
} satisfies Wordings;

/** The keys are the values of the audit log's `kind` filter. */
export const EVENT_KINDS = {
  appointments: { label: "Appointments", wordings: APPOINTMENT_WORDINGS },
  money: { label: "Charges, payments and plans", wordings: MONEY_WORDINGS },
  accounts: { label: "Accounts and holds", wordings: ACCOUNT_WORDINGS },
  people: { label: "People", wordings: PERSON_WORDINGS },
  inbox: { label: "Requests, cases and failed emails", wordings: INBOX_WORDINGS },
  schedule: { label: "Providers, services and hours", wordings: SCHEDULE_WORDINGS },
  settings: { label: "Settings and staff", wordings: SETTINGS_WORDINGS },
  data: { label: "Imports, downloads and backups", wordings: DATA_WORDINGS },
} satisfies Record<string, { label: string; wordings: Wordings }>;

export type EventKind = keyof typeof EVENT_KINDS;
