import type { ImportKind, ReviewReason } from "@/lib/features/imports";

export const IMPORT_KIND_LABELS = {
  accounts: {
    title: "Accounts",
    one: "account",
    many: "accounts",
    columns:
      "An aging report, a list of open invoices or a list of balances, as your old system exports it. It needs a name and an amount owed.",
  },
  people: {
    title: "People",
    one: "person",
    many: "people",
    columns:
      "A patient or client list. It needs a name, and can have contact details, a date of birth, a chart number and a guarantor.",
  },
  visits: {
    title: "Appointments",
    one: "appointment",
    many: "appointments",
    columns:
      "An appointment export with a name, a service, a provider, a date and a time. Past and canceled appointments are skipped. Set up your services and providers first.",
  },
} satisfies Record<ImportKind, { title: string; one: string; many: string; columns: string }>;

export const ONE_TIME_IMPORT_MESSAGE =
  "Importing appointments is not a sync. They are copied once: a later change in either system never reaches the other, and a later file moves and cancels nothing. Stop booking in the old system, or times will be given out twice.";

export const REVIEW_REASON_LABELS = {
  paid: {
    title: "Paid in Duebook since the previous import",
    badge: "Paid in Duebook",
    explanation: "The file may not know of these payments, so it does not change these balances.",
  },
  charged: {
    title: "Charged in Duebook since the previous import",
    badge: "Charged in Duebook",
    explanation:
      "The file may not know of these charges or refunds, so it does not change these balances.",
  },
  agreement: {
    title: "Agreements that would change",
    badge: "Has an agreement",
    explanation: "These have a payment plan, and the file gives another balance.",
  },
  missing: {
    title: "Missing from the file",
    badge: "Missing from a file",
    explanation:
      "These were in the previous file and still owe. They may have been paid elsewhere.",
  },
  old_file: {
    title: "Changed since this file was made",
    badge: "From an old file",
    explanation:
      "The file repeats an earlier balance, brings back an amount that was paid, or is older than a debt that was entered by hand, so it does not change these balances.",
  },
} satisfies Record<ReviewReason, { title: string; badge: string; explanation: string }>;

export const ACCOUNT_LIST_LABELS = {
  ...REVIEW_REASON_LABELS,
  raised: {
    title: "Balances that go up",
    explanation:
      "These accounts will owe more, because of a new charge or a lower insurance estimate.",
  },
};

export const ROW_NOUN = { one: "row", many: "rows" };
