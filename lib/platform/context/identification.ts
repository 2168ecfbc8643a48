import { z } from "zod";

// The values of both enums are stored, so they never change.

/** How a browser session was created. The suffix of `bill_link_…` is the fact that was checked. */
export const SignInMethod = z.enum([
  "email_code",
  "email_link",
  "oidc",
  "setup_link",
  "demo",
  "bill_link_date_of_birth",
  "bill_link_phone",
  "bill_link_zip",
]);
export type SignInMethod = z.infer<typeof SignInMethod>;

/** Which answers a verification matched. The answers themselves are never stored. */
export const VerificationMethod = z.enum([
  "account_zip",
  "account_birth_date",
  "statement_code",
  "booking_reference",
  "phone_birth_date",
]);
export type VerificationMethod = z.infer<typeof VerificationMethod>;

/** `at` is in epoch milliseconds. */
const GrantProof = z.object({ method: VerificationMethod, at: z.number() });
export type GrantProof = z.infer<typeof GrantProof>;

/** What was known about an approver at the time of the approval. */
export const Identification = z.object({
  signInMethod: SignInMethod.nullable(),
  /** The customer's number on a call, in E.164. */
  phone: z.string().nullable(),
  /** The address of the login or, for a bill link, of the account. */
  email: z.string().nullable().default(null),
  /** The account that the session had verified. */
  accountId: z.string().nullable().default(null),
  proofs: z.array(GrantProof).default([]),
});
export type Identification = z.infer<typeof Identification>;
