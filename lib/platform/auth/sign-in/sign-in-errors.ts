import { toFailure, toFieldFailure, type Failure } from "@/lib/shared/result";

export const SIGN_IN_ERRORS = {
  rateLimited: toFailure(
    "RATE_LIMITED",
    "There have been too many tries. Open the link in the newest email from us, or try again in 15 minutes.",
  ),
  deliveryFailed: toFailure(
    "MAIL_UNAVAILABLE",
    "We couldn't send the email. Check the address, or try again in a few minutes.",
  ),
  invalidCode: toFieldFailure(
    "code",
    "That code is wrong, used or too old. Open the link in the newest email, or ask for another code.",
  ),
  invalidLink: toFailure(
    "LINK_STALE",
    "That link has been used or is too old. Ask for a new code.",
  ),
} satisfies Record<string, Failure>;
