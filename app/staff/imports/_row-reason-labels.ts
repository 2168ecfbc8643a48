/** By the `reason` of a group in a report's `skipped` or `flagged`. */
export const ROW_REASON_LABELS: Record<string, string> = {
  // Any file
  total: "Totals",
  subtotal: "Subtotals",
  heading: "Headings",
  footer: "Footers",
  page_header: "Page headings",
  repeated_header: "Column names, repeated",
  hidden_sheet: "Hidden sheets",
  unused_sheet: "Other sheets",
  next_sheet: "Where another sheet starts. Line numbers continue from the sheet before",
  hidden_row: "Hidden in the spreadsheet",
  rejected_by_database: "Could not be saved, because the records changed during the import",
  // People
  new_person: "People who will be added",
  // Appointments
  past: "In the past",
  canceled: "Canceled, or not a booking",
  break: "Breaks and blocked time",
  duplicate: "Already in Duebook, or in the file twice",
  skipped_provider: "With a provider that you chose to skip",
  skipped_service: "For a service that you chose to skip",
  overlap: "Overlaps another appointment",
  closed_time: "When the provider isn't working",
  inferred_time: "No AM or PM, so the time within working hours is used",
  duration_mismatch: "The minutes disagree with the end time, so the end time is used",
  // Accounts
  closed_invoice: "Paid, voided or draft invoices",
  invoice_line: "Further lines of an invoice that is already counted",
  other_name: "Added to an account in another name",
  guarantor_missing: "The guarantor has no row, so the account is in this name",
  estimate_differs: "The insurance estimate doesn't add up, so the customer's share is used",
  unsigned_credit: "Payments and credits with no minus sign, counted as credits",
  no_due_date: "No due date, so never overdue and never reminded",
  aged_from_due_date: "The aging columns are read as days past the due date",
  aged_from_service_date: "The aging columns are read as days since the charge",
};
