import { notFoundScreen } from "@/app/_components/http-error-screens";
import type { Screen } from "@/app/_components/screen";
import type { PageContext } from "@/app/_server/define-page";
import {
  findAccount,
  formatHolderName,
  getAccountPath,
  type AccountRecord,
} from "@/lib/features/billing";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";

export function getAccountActionPath(accountId: string, action: string): string {
  return `/api${getAccountPath(accountId)}/${action}`;
}

/** Loads the account in `params.id` for a subpage, and adds a back link to the account's page. */
export function withAccount<Who extends "staff" | "owner">(
  render: (account: AccountRecord, page: PageContext<Who>) => Screen | Promise<Screen>,
): (page: PageContext<Who>) => Promise<Screen> {
  return async (page) => {
    const account = await findAccount(page.context, page.params.id ?? "");
    if (!account) return notFoundScreen;
    const back = {
      href: getAccountPath(account.id),
      label: `${wrapBidiIsolate(formatHolderName(account))}, ${account.number}`,
    };
    return { back, ...(await render(account, page)) };
  };
}
