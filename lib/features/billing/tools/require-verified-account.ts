import { VERIFICATION_REQUIRED_MESSAGE } from "@/lib/runtime/tools/authorize-tool";
import type { Tool, ToolContext } from "@/lib/runtime/tools/tool";
import {
  formatAccountName,
  getAccountWithSettings,
  type AccountWithSettings,
} from "../accounts/account-snapshot";
import { ACCOUNT_GRANT, getVerifiedAccountId } from "../verification/account-grant";

const accountGrantRequirement = {
  grant: ACCOUNT_GRANT,
  advice: VERIFICATION_REQUIRED_MESSAGE,
};

export const REQUIRES_VERIFIED_ACCOUNT: Tool["requires"] = {
  user: accountGrantRequirement,
  call: accountGrantRequirement,
};

/** For a tool that declares `REQUIRES_VERIFIED_ACCOUNT`, whose grant the runtime has checked. */
export function requireVerifiedAccount(context: ToolContext): Promise<AccountWithSettings> {
  const accountId = getVerifiedAccountId(context);
  if (accountId === null)
    throw new Error(`The "${ACCOUNT_GRANT}" grant is missing from context.grants.`);
  return getAccountWithSettings(context.db, accountId);
}

/** For the preview of a tool that uses the verified account if there is one. */
export async function getVerifiedAccountName(context: ToolContext): Promise<string | undefined> {
  return getVerifiedAccountId(context) === null
    ? undefined
    : formatAccountName((await requireVerifiedAccount(context)).account);
}

export function getAccountLockKey(accountId: string): string {
  return `account:${accountId}`;
}
