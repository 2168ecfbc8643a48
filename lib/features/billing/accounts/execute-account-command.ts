import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { VersionCheck } from "@/lib/platform/commands/version";
import type { CommandContext, RootContext } from "@/lib/platform/context/app-context";
import { toFailure, type Result } from "@/lib/shared/result";
import { getAccountWithSettings, lockAccount, type AccountWithSettings } from "./account-snapshot";

/** `executeCommand` under the account's lock, so `snapshot` stays valid until the commit. */
export function executeAccountCommand<Who>(
  rootContext: RootContext<Who>,
  accountId: string,
  handler: (context: CommandContext<Who>, snapshot: AccountWithSettings) => Promise<Result>,
  version?: VersionCheck<Who>,
): Promise<Result> {
  let accountExists = false;
  return executeCommand(
    rootContext,
    async (context): Promise<Result> =>
      accountExists
        ? handler(context, await getAccountWithSettings(context.db, accountId))
        : toFailure("NOT_FOUND", "There is no such account."),
    {
      async lock({ db }) {
        accountExists = await lockAccount(db, accountId);
      },
      version,
    },
  );
}
