import { hash } from "node:crypto";
import type { AppContext } from "@/lib/platform/context/app-context";
import { sumAmounts } from "@/lib/shared/money/sum-amounts";
import { createEmptyOutcome, mergeOutcome } from "../import-report";
import type { Importer, ImportRun, RunParams } from "../importer";
import { accountImportFields, REQUIRED_ACCOUNT_FIELDS } from "./account-fields";
import { compareBatch } from "./compare-batch";
import type { FileAccount } from "./file-account";
import { createAccountGrouper } from "./group-account-rows";
import {
  createAccountMatcher,
  formatAccountName,
  stripLeadingZeros,
  type AccountMatcher,
  type MatchedAccount,
} from "./match-accounts";
import { previewMissingAccounts, publishMissingAccounts } from "./missing-accounts";
import { publishAccounts } from "./publish-accounts";
import { resolveAccountLayout } from "./resolve-account-layout";

const FINISH_BATCH_SIZE = 1_000;

export const accountsImporter: Importer<typeof accountImportFields> = {
  fields: accountImportFields,
  requiredFieldGroups: REQUIRED_ACCOUNT_FIELDS,
  resolveLayout: resolveAccountLayout,
  createRun: (context, params) => Promise.resolve(createAccountImportRun(context, params)),
  publishBatch: publishAccounts,
  finishPublish: publishMissingAccounts,
};

function createAccountImportRun(
  context: AppContext<unknown>,
  params: RunParams,
): ImportRun<typeof accountImportFields> {
  const grouper = createAccountGrouper(params);
  const matcher = createAccountMatcher(context.db);
  const outcome = createEmptyOutcome();
  /** An order-independent hash of numbers and balances, so that a re-saved file has the same digest. */
  let digest = 0n;

  function planAccounts(accounts: FileAccount[]): ReturnType<AccountMatcher["match"]> {
    for (const account of accounts) {
      const { number, charges } = account;
      const key = number === null ? formatAccountName(account) : stripLeadingZeros(number);
      digest ^= BigInt(`0x${hash("sha256", `${key} ${sumAmounts(charges)}`)}`);
    }
    return matcher.match(accounts);
  }

  return {
    async planBatch(rows) {
      const { accounts, errors } = grouper.add(rows);
      const planned = await planAccounts(accounts);
      return { staged: planned.staged, errors: [...errors, ...planned.errors] };
    },

    async *finish() {
      const accounts = grouper.finish();
      for (let index = 0; index < accounts.length; index += FINISH_BATCH_SIZE)
        yield await planAccounts(accounts.slice(index, index + FINISH_BATCH_SIZE));
    },

    getDigest: () => digest.toString(16),

    async previewBatch(staged: MatchedAccount[], isRepeat) {
      mergeOutcome(outcome, (await compareBatch(context, { ...params, isRepeat }, staged)).outcome);
    },

    async predictOutcome() {
      const isMatched = (accountId: string): boolean => matcher.isMatched(accountId);
      mergeOutcome(outcome, await previewMissingAccounts(context.db, params.importId, isMatched));
      return outcome;
    },
  };
}
