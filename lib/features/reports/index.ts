// Dashboard
export { compactReceivablesDeltas } from "./compact-receivables-deltas";
export {
  loadCachedDashboard,
  sumBuckets,
  type ChartBucket,
  type DashboardData,
} from "./load-dashboard";
export {
  DASHBOARD_WEEK_COUNT,
  getWeekStart,
  type DateRange,
  type PeriodUnit,
} from "./report-periods";

// The lists that its figures open
export {
  listAppointmentRows,
  listCaseRows,
  listLedgerRows,
  listPaymentPlanRows,
  listReportProviders,
  type AppointmentReportRow,
  type CaseReportRow,
  type LedgerReportRow,
  type PaymentPlanReportRow,
} from "./list-report-rows";
export {
  AppointmentFilter,
  CASE_AGES,
  CaseReportFilter,
  DashboardFilter,
  LedgerFilter,
  listFilterStatuses,
  NO_EXECUTION_CHANNEL,
  PaymentPlanFilter,
  selectAppointments,
  selectCases,
  selectLedgerEntries,
  selectPaymentPlans,
  type AppointmentStatusFilter,
  type CaseAge,
} from "./report-filters";

// Printed statements
export {
  loadStatementBatch,
  STATEMENT_BATCH_SIZE,
  type OmittedAccount,
  type StatementBatch,
} from "./load-statement-batch";

// CSV and personal data exports
export { formatCsv } from "./export-csv";
export { EXPORT_LIST_NAMES, exportList, type ExportListName } from "./export-list";
export { createExportQuerySchema } from "./select-export-rows";
export { exportAccountData, exportOwnData, exportPersonData } from "./export-personal-data";

// Metrics and audit log
export { collectMetrics, METRICS_MEDIA_TYPE } from "./collect-metrics";
export { listSubjectEvents } from "./activity/list-subject-events";

// Close of day
export {
  loadCloseOfDay,
  type CloseOfDay,
  type UnfinishedAppointment,
} from "./close-of-day/load-close-of-day";
export {
  DAY_APPROVAL_STATUSES,
  sliceDayPage,
  type DayApproval,
  type DayApprovals,
  type DayApprovalStatus,
} from "./close-of-day/load-day-approvals";
export { loadTakings } from "./close-of-day/load-takings";
export {
  DESK_METHODS,
  filterByMethod,
  STRIPE_METHODS,
  sumTakings,
  type Takings,
  type TakingsEntry,
  type TakingsMethod,
  type TakingsTotals,
} from "./close-of-day/takings";
export { AuditFilter, exportAuditLog, listAuditActors, listAuditLog } from "./activity/audit-log";
export { EVENT_KINDS } from "./activity/event-wordings";

// Timelines and approvals
export type { DescribedEvent } from "./activity/describe-events";
export { EventCursor, type EventPage } from "./activity/event-page";
export { listTimeline } from "./activity/list-timeline";
export {
  loadApprovalEvidence,
  type Approval,
  type ApprovalEvidence,
} from "./activity/load-approval";
export type { NamedRecord } from "./activity/resolve-records";
export type { TimelineOwner } from "./activity/timeline-scope";
export { describeApproval, describeChannel } from "./activity/timeline-wordings";
