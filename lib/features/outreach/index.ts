// Past and upcoming attempts.
export { describeAttemptReason } from "./describe-attempt";
export { listOutreachAttempts, type OutreachAttemptRecord } from "./outreach-attempt-repository";
export { SKIP_REASON_LABELS } from "./policy/outreach-policy";
export { previewOutreach } from "./preview-outreach";
export { describeEncodedStep, describeReminderStep } from "./reminder-step";

// Settings.
export { isOutreachChannelEnabled } from "./list-due-outreach";
export { MAX_CALLS_PER_WEEK, type OutreachChannel } from "./policy/outreach-policy";
export { resumeOutreach, updateOutreachSettings } from "./update-outreach-settings";

// Opt-out links.
export { getOptOutPath, hasOptedOut, parseOptOutToken, recordOptOut } from "./opt-out";

// Scheduling and delivery, registered in lib/bootstrap.
export { runDailyOutreach } from "./daily-outreach";
export { applyContactRules } from "./delivery/authorize-outreach";
export { createReminderCallHandler, type Dialer } from "./delivery/reminder-call";
export { createOverdueReminder } from "./delivery/reminder-email";
