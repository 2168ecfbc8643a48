/** A tool file replaces all of these or none, because a split calendar would lose appointments. */
export const BOOKING_TOOL_IDS = [
  "search_services",
  "availability",
  "book",
  "my_appointments",
  "reschedule",
  "cancel_appointment",
];

export const REPLACEABLE_TOOL_IDS = [...BOOKING_TOOL_IDS, "business_answers", "business_info"];

/** These enforce verification, payment plan and payment rules, which a tool file must not bypass. */
export const PROTECTED_TOOL_IDS = [
  "verify_identity",
  "verify_visit",
  "account_summary",
  "record_agreement",
  "reschedule_installment",
  "pay",
  "start_autopay",
  "change_autopay_date",
  "stop_autopay",
  "record_dispute",
  "request_hardship",
  "stop_contact",
  "request_callback",
  "request_staff_chat",
  "request_urgent_help",
];
