import type { Approval } from "@/lib/features/reports";
import type { SignInMethod, VerificationMethod } from "@/lib/platform/context/identification";
import type { BusinessSettings } from "@/lib/platform/settings/business-settings";
import { formatPhone } from "@/lib/shared/text/contact-details";
import { formatDateTime } from "@/lib/shared/time/format-time";

const SIGN_IN_PHRASES = {
  email_code: "Signed in with a one-time code sent by email",
  email_link: "Signed in with a one-time link sent by email",
  oidc: "Signed in through single sign-on (OpenID Connect)",
  setup_link: "Signed in with the installation's setup link",
  demo: "Signed in as a demo user, with no check",
  bill_link_date_of_birth:
    "Opened the account's private bill link and gave the date of birth on file",
  bill_link_phone: "Opened the account's private bill link and gave the phone number on file",
  bill_link_zip: "Opened the account's private bill link and gave the ZIP code on file",
} satisfies Record<SignInMethod, string>;

const VERIFICATION_PHRASES = {
  account_zip: "Gave the last four digits of the account number and its ZIP code",
  account_birth_date:
    "Gave the last four digits of the account number and the holder's date of birth",
  statement_code: "Gave the statement code",
  booking_reference: "Gave a booking reference",
  phone_birth_date: "Used a phone number on file and gave the matching date of birth",
} satisfies Record<VerificationMethod, string>;

/** One line for each recorded step. Nothing is inferred from `channel` or from current records. */
export function describeIdentification(
  { identification, actor, channel }: Pick<Approval, "identification" | "actor" | "channel">,
  { timeZone, country }: Pick<BusinessSettings, "timeZone" | "country">,
): string[] {
  if (channel === "autopay")
    return ["Nobody was present. The saved card was charged under the autopay authorization."];
  if (!identification) return ["Not recorded"];
  const { signInMethod, email, phone, accountId, proofs } = identification;
  const isCall = actor.startsWith("call:");
  const lines: string[] = [];
  if (isCall) {
    lines.push(
      phone
        ? `Phone number, as reported by the carrier: ${formatPhone(phone, country)}`
        : "No phone number was reported",
    );
  } else {
    const phrase = signInMethod ? SIGN_IN_PHRASES[signInMethod] : "Sign-in method not recorded";
    lines.push(email && actor.startsWith("user:") ? `${phrase}, as ${email}` : phrase);
  }
  for (const { method, at } of proofs)
    lines.push(`${VERIFICATION_PHRASES[method]}, on ${formatDateTime(at, timeZone)}`);
  if (proofs.length === 0 && !actor.startsWith("bill_link:")) {
    if (accountId) lines.push("Verified for the account, by a method that was not recorded");
    else if (isCall) lines.push("No identity check was recorded");
  }
  return lines;
}
