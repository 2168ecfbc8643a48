// Timeline entries that are read from another table than "DomainEvent".
import { describeEncodedStep } from "@/lib/features/outreach";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { formatPhone } from "@/lib/shared/text/contact-details";
import { formatSchedule, getCodeLabel, type DetailsFormatter, type Wordings } from "./wording";

const APPROVAL_TITLES = {
  book: "Approved a booking",
  reschedule: "Approved a new appointment time",
  cancel_appointment: "Approved a cancellation",
  record_agreement: "Approved a payment plan",
  reschedule_installment: "Approved a new installment date",
  record_dispute: "Submitted a dispute",
  request_hardship: "Submitted a hardship request",
  request_callback: "Asked for a callback",
  request_staff_chat: "Asked to chat with staff",
  request_urgent_help: "Sent an urgent request",
  stop_contact: "Asked us to stop contact",
  pay: "Approved a payment",
  start_autopay: "Approved autopay",
  change_autopay_date: "Approved a new autopay date",
  stop_autopay: "Asked to stop autopay",
  autopay: "Automatic payment started",
  refund: "Approved a refund",
};

const CHANNEL_LABELS = {
  web: "On the website",
  chat: "In the website's chat",
  phone: "On a call with the phone agent",
  mcp: "Through an AI assistant",
  desk: "At the front desk",
  autopay: "By autopay",
};

const UNSUCCESSFUL_STATE_LABELS = {
  claimed: "In progress",
  pending: "Not finished yet",
  unknown: "Outcome not known yet",
  did_not_happen: "Did not go through",
};

const REMINDER_OUTCOME_PHRASES = {
  sent: "sent",
  rejected: "could not be delivered",
  placed: "placed",
  not_placed: "could not be placed",
  dialled: "may have been placed",
  unknown: "may have been placed",
};

export function describeApproval(toolId = ""): string {
  const label = getCodeLabel(APPROVAL_TITLES, toolId);
  return Object.hasOwn(APPROVAL_TITLES, toolId) ? label : `Approved: ${label}`;
}

export function describeChannel(channel?: string): string {
  return getCodeLabel(CHANNEL_LABELS, channel);
}

const formatEmailDetails: DetailsFormatter = ({ title = "", address = "" }) => [
  `“${wrapBidiIsolate(title)}” to ${wrapBidiIsolate(address)}`,
];

export const TIMELINE_WORDINGS = {
  "appointment.added": ["Appointment added", formatSchedule],
  "approval.given": [
    ({ toolId }) => describeApproval(toolId),
    ({ channel, state }) => [
      describeChannel(channel),
      state === "happened" ? undefined : getCodeLabel(UNSUCCESSFUL_STATE_LABELS, state),
    ],
  ],
  "call.started": [
    ({ channel, direction, address }, { business }) => {
      if (channel === "mcp") return "Conversation with an AI assistant";
      const number = address ? formatPhone(address, business.country) : "an unknown number";
      return `Call ${direction === "outbound" ? "to" : "from"} ${number}`;
    },
  ],
  "email.sent": ["Email sent", formatEmailDetails],
  "email.failed": ["Email could not be delivered", formatEmailDetails],
  "reminder.attempted": [
    ({ channel, outcome }) =>
      `Bill reminder ${channel === "call" ? "call" : "email"} ${getCodeLabel(REMINDER_OUTCOME_PHRASES, outcome)}`,
    ({ description, address }) => [
      description && describeEncodedStep(description),
      address && `To ${wrapBidiIsolate(address)}`,
    ],
  ],
} satisfies Wordings;
