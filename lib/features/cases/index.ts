// Registration in bootstrap
export { caseGateway } from "./case-gateway";
export { caseEventHandlers } from "./event-handlers";
export { createCaseJobHandlers } from "./jobs/case-job-handlers";
export { caseNotifications } from "./notifications";

// Opening a case
export { openOverdueCases } from "./open-case";
export { openDiscrepancyCase } from "./open-discrepancy-case";
export { openLostReplyCase, type CaseCustomerContact } from "./open-lost-reply-case";

// Reconciling a pending write
export { checkExecution, enqueueFenceJob, fenceJob } from "./reconciliation/pending-executions";

// Who approved a write
export { AUTOPAY_CHANNEL, getCaseApprover, STAFF_CHANNEL } from "./case-approver";

// Staff commands
export { CaseOutcome } from "./events";
export {
  addCaseNote,
  assignCase,
  checkCaseAsStaff,
  MAX_CASE_NOTE_CHARS,
  reopenCaseAsStaff,
  resolveCase,
} from "./staff-commands";
export { unassignCases } from "./unassign-cases";

// Staff pages
export { describeDecisionEffects, type DecisionEffects } from "./decision-effects";
export { describeCaseEvent } from "./case-timeline";
export {
  getDispatchMetadata,
  getExecutionSuccess,
  hasExecution,
  type CaseRecord,
  type ExecutionCaseRecord,
} from "./case-repository";
export {
  DUPLICATE_WINDOW_DAYS,
  getCaseCheckOptions,
  getCaseDetails,
  type CaseDetails,
} from "./queries/get-case-details";
export { CaseFilter, findCaseRow, listCases, type CaseRow } from "./queries/list-cases";

// Customer pages
export { getCustomerCaseMessage } from "./customer-messages";
export { findCustomerCase, listCustomerOpenCases } from "./queries/customer-cases";

// Page paths
export { getCustomerCasePath, getStaffCasePath } from "./case-paths";
