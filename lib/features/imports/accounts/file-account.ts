import type { HoldKind } from "@/lib/features/billing";

/** An open item of a `FileAccount`: an invoice, an aging bucket or the whole balance. */
export interface FileCharge {
  /** The invoice number, if the file has one. */
  reference: string | null;
  description: string;
  serviceDate: string;
  /** If null, it is never overdue. */
  dueDate: string | null;
  /** The open amount, including `insuranceMinor`. Negative for a credit. */
  amountMinor: number;
  insuranceMinor: number;
  /** The patient, if the file names one apart from the account's holder. */
  patientName: string | null;
  /** True if the dates are derived from an aging bucket. */
  isBucket?: boolean;
  /** True if the file has no column that gives `insuranceMinor`, so stored estimates are kept. */
  isEstimateUnknown?: boolean;
}

/** What a file says about one account, whatever its layout. A null detail erases nothing. */
export interface FileAccount {
  /** The account's first line. */
  line: number;
  /** Null if the file identifies accounts by name alone. */
  number: string | null;
  firstName: string;
  lastName: string;
  email: string | null;
  phone: string | null;
  zip: string | null;
  dateOfBirth: string | null;
  minimumMonthlyMinor: number | null;
  callConsent: boolean | null;
  holds: HoldKind[];
  /** Their sum is the account's balance on the file's as-of date. */
  charges: FileCharge[];
}
