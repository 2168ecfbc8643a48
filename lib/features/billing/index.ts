// Accounts.
export {
  AccountNumber,
  formatAccountLabel,
  formatClaimCode,
  generateAccountIdentifiers,
  generateAccountNumbers,
  getAccountPath,
} from "./accounts/account-identifiers";
export {
  formatAccountName,
  formatHolderName,
  getAccountName,
  getAccountWithSettings,
  lockAccount,
  type AccountSnapshot,
  type AccountWithSettings,
} from "./accounts/account-snapshot";
export { fillHeldAccounts, GuarantorLink, linkGuarantors } from "./accounts/bulk-holders";
export { changeGuarantor } from "./accounts/change-guarantor";
export { createAccount } from "./accounts/create-account";
export {
  findAccount,
  findAccounts,
  getAccountOverview,
  type AccountOverview,
  type AccountRecord,
} from "./accounts/get-account-overview";
export { ensurePersonAccount } from "./accounts/ensure-person-account";
export { listAccountsWithAllocation } from "./accounts/list-accounts";
export { listPeopleWithBalanceDue } from "./accounts/list-people-with-balance";
export {
  ACCOUNT_FLAGS,
  AccountFilter,
  buildAccountFilterSql,
  type AccountFlag,
} from "./accounts/account-filter";
export {
  AccountSort,
  listAccountWorklist,
  loadWorklistRows,
  type AccountSortKey,
  type AccountWorklistRow,
} from "./accounts/list-account-worklist";
export {
  AGING_BUCKETS,
  getAgingDueDates,
  sumAgingBucket,
  type AgingBucket,
} from "./state/aging-buckets";
export { searchAccounts } from "./accounts/search-accounts";
export { recordCallConsent, updateAccount, type AccountDetails } from "./accounts/update-account";

// What an account owes.
export {
  getAccountState,
  getPayByDate,
  sumInstallmentsDueBy,
  listOverdueAmounts,
  type AccountState,
  type InstallmentProgress,
} from "./state/account-state";
export { AllocationSummary } from "./state/allocation";
export {
  CACHED_ALLOCATION_SQL,
  listUnsettledCharges,
  resolveAllocation,
  resolveAllocations,
} from "./state/allocation-cache";
export {
  countStaleAllocations,
  refreshAllocations,
  refreshStaleAllocations,
} from "./state/refresh-allocations";

// Verification of an account's holder.
export {
  ACCOUNT_GRANT,
  getVerifiedAccountId,
  toExpectedGrants,
  VERIFICATION_TTL_MS,
} from "./verification/account-grant";
export { claimAccount, INVALID_CLAIM_CODE_MESSAGE } from "./verification/linked-accounts";
export {
  createBillLinkPath,
  findBillLink,
  isBillLinkLocked,
  type BillLinkFact,
} from "./verification/bill-link";
export { redeemBillLink } from "./verification/redeem-bill-link";
export { resetVerificationLocks } from "./verification/verification-locks";

// The ledger and statements.
export { isChargeType, LEDGER_ENTRY_TYPES, PAYMENT_METHOD_LABELS } from "./ledger/entry-types";
export {
  buildChargeSourcePrefix,
  buildReplacementSourceKey,
  getProcessorChargeId,
  getProcessorPaymentId,
  getReplacedEntryId,
  IMPORT_SOURCE_PREFIX,
} from "./ledger/source-keys";
export {
  getDefaultDueDate,
  insertLedgerEntry,
  type LedgerEntry,
  type NewLedgerEntry,
} from "./ledger/ledger-repository";
export { postLedgerEntries, postLedgerEntry } from "./ledger/post-ledger-entry";
export { findCharge, listChargeRows, type ChargeDetails } from "./ledger/charge-repository";
export {
  calculateInsuranceEffect,
  POSTING_STALE_ERROR,
  postInsurance,
  type InsurancePosting,
} from "./ledger/post-insurance";
export { canPostEntry } from "./ledger/post-staff-entries";
export {
  postStaffLedgerEntry,
  validateInsuranceAmount,
  type StaffLedgerEntryInput,
} from "./ledger/staff-ledger-commands";
export { updateCharge } from "./ledger/update-charge";
export { findVoidCandidate, voidLedgerEntries, voidLedgerEntry } from "./ledger/void-ledger-entry";
export { canVoidEntry } from "./ledger/void-permission";
export { formatDisputeInstructions, getStatementLines } from "./ledger/statement";

// Checkout and receipts.
export {
  findLiveCharge,
  listAppointmentCharges,
  listCheckoutPayments,
  type CounterEntry,
} from "./checkout/appointment-entries";
export { buildCheckoutSourceKey, COUNTER_PAYMENT_METHODS } from "./checkout/checkout-keys";
export { describeReceipt, type ReceiptText } from "./checkout/describe-receipt";
export { emailReceipt, enqueueReceiptEmail } from "./checkout/email-receipt";
export { getReceiptPath, isCounterPayment, loadReceipt } from "./checkout/load-receipt";
export {
  loadAccountPayer,
  loadGuarantorPayer,
  resolvePayerAccountId,
  type Payer,
  type PayerChoice,
} from "./checkout/payer";
export { postAppointmentFee, postCheckout, type CounterPayment } from "./checkout/post-checkout";

// The customer's bill.
export type { BillNotice } from "./bill/bill-notices";
export { loadBill, type Bill, type BillItem } from "./bill/load-bill";

// Plan offers.
export { getMinimumChargeMinor } from "./plans/installment-schedule";
export {
  getFirstPaymentDates,
  getNoOffersReason,
  listNonMonthlyOffers,
  listPlanOffers,
  type PlanOffer,
} from "./plans/offers";
export {
  countInstallments,
  formatPlanKey,
  formatPlanLabel,
  getTermMonths,
  listPlanKeys,
  parsePlanKey,
  PlanFrequency,
} from "./plans/plan-frequency";
export { describeInstallmentAmounts } from "./tools/offer-summary";

// Payment plans.
export { listPlansWithProgress, type PlanWithProgress } from "./plans/plan-progress";
export { listRescheduleWindows } from "./plans/reschedule-installment";
export {
  describePlanEnd,
  endPaymentPlan,
  findActivePaymentPlan,
  getPaymentPlanPath,
  listPaymentPlans,
  parsePaymentPlan,
  type StoredPaymentPlan,
} from "./plans/plan-repository";
export { formatPlanLines } from "./plans/plan-terms";
export {
  buildStaffPlanTerms,
  createStaffPaymentPlan,
  endStaffPaymentPlan,
} from "./plans/staff-plan-commands";

// The part of autopay that holds and plans control. The payments feature makes the charges.
export { AUTOPAY_PAUSE_MESSAGE, AUTOPAY_RESUME_NOTICE_DAYS } from "./holds/apply-hold-policy";
export { autopayRunJob, hasActiveAutopay, scheduleAutopayRun } from "./plans/schedule-autopay";
export { stopAutopay, stopStaffAutopay } from "./plans/stop-autopay";

// Holds, and closing the customer requests that place them.
export {
  closeCustomerRequest,
  getCloseRequestOptions,
  getReplyStatus,
} from "./holds/close-customer-request";
export { combineHoldPolicies, getHoldPolicy, type HoldPolicy } from "./holds/hold-policy";
export {
  HOLD_KIND_LABELS,
  liftHold,
  STAFF_HOLD_KINDS,
  type HoldKind,
} from "./holds/hold-repository";
export { liftStaffHold, placeStaffHold } from "./holds/staff-hold-commands";

// Contact stops.
export { loadContactPreferences, updateContactPreferences } from "./holds/contact-preferences";
export {
  findStoppedAccountIds,
  listOwnContactStopIds,
  resumeOwnContact,
  stopContact,
} from "./holds/contact-stops";
export { liftStaffContactStop } from "./holds/staff-hold-commands";

// Set-based writes, for imports.
export {
  insertAccounts,
  lockAccounts,
  updateAccounts,
  type AccountMember,
  type BulkAccount,
} from "./accounts/bulk-accounts";
export { liftHolds, placeHolds } from "./holds/bulk-holds";
export {
  insertLedgerEntries,
  updateCharges,
  type BulkLedgerEntry,
} from "./ledger/bulk-ledger-entries";

// For agents and for the tools of other features.
export { describeActivePlan, previewPlanTerms } from "./tools/describe-plan";
export { buildOfferSummary } from "./tools/offer-summary";
export { deserializePlanTerms, SerializedPlanTerms } from "./tools/record-agreement";
export {
  getAccountLockKey,
  REQUIRES_VERIFIED_ACCOUNT,
  requireVerifiedAccount,
} from "./tools/require-verified-account";

// Registered in lib/bootstrap.
export { builtInSituations } from "./built-in-situations";
export { billingEventHandlers, billingNotifications } from "./event-handlers";
export * as billingTools from "./tools";
