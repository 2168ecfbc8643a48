import type { RouteResult } from "@/app/_server/responses";
import type { AccountSuccessCode } from "@/app/staff/accounts/[id]/_success-messages";
import { getAccountPath } from "@/lib/features/billing";
import type { Result } from "@/lib/shared/result";

/** On success, redirects a form post to the account's page, which shows the message for `done`. */
export function toAccountReply(
  result: Result<unknown>,
  id: string,
  done: AccountSuccessCode,
): RouteResult {
  return result.ok ? { json: { id }, page: `${getAccountPath(id)}?done=${done}` } : result;
}
