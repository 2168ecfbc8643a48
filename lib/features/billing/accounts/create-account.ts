import { z } from "zod";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import { deduplicateRequest } from "@/lib/platform/commands/idempotency";
import type { UserActor } from "@/lib/platform/context/actor";
import type { RootContext } from "@/lib/platform/context/app-context";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { toFieldFailure, toSuccess, type Result } from "@/lib/shared/result";
import { accountOpenedEvent } from "../events";
import type { NewLedgerEntry } from "../ledger/ledger-repository";
import { postLedgerEntry } from "../ledger/post-ledger-entry";
import { buildFormSourceKey } from "../ledger/source-keys";
import { generateAccountIdentifiers, generateAccountNumber } from "./account-identifiers";
import { formatHolderName } from "./account-snapshot";
import { assignAccountHolder } from "./assign-account-holder";
import type { AccountDetails } from "./update-account";

interface NewAccount extends AccountDetails {
  /** Generated if undefined. */
  number?: string;
  nonce: string;
  charge: Pick<NewLedgerEntry, "amountMinor" | "description" | "effectiveDate" | "charge"> | null;
}

/** Idempotent: a repeat with the same `number` and `nonce` returns the existing account's id. */
export function createAccount(
  rootContext: RootContext<UserActor>,
  { nonce, charge, ...details }: NewAccount,
): Promise<Result<{ id: string }>> {
  // A generated number cannot identify a repeat, so the journal does.
  const idempotency =
    details.number === undefined
      ? deduplicateRequest({
          name: "desk_open_account",
          input: [nonce, details],
          data: z.object({ id: z.string() }),
        })
      : undefined;
  return executeCommand<UserActor, Result<{ id: string }>>(
    rootContext,
    async (context) => {
      const { db, now } = context;
      const number = details.number ?? (await generateAccountNumber(db));
      const { count } = await db.account.createMany({
        data: {
          ...details,
          number,
          ...generateAccountIdentifiers(number),
          createdAt: new Date(now),
        },
        skipDuplicates: true,
      });
      const account = await db.account.findUniqueOrThrow({ where: { number } });
      const { id } = account;
      if (count === 0) {
        const isRepeat = await db.domainEvent.count({
          where: {
            subject: id,
            type: accountOpenedEvent.name,
            payload: { path: ["formId"], equals: nonce },
          },
        });
        return isRepeat
          ? toSuccess({ id })
          : toFieldFailure("number", `${formatHolderName(account)} already has this number.`);
      }
      await emitEvent(context, accountOpenedEvent, {
        subject: id,
        payload: { number, formId: nonce },
      });
      const assignment = await assignAccountHolder(context, account);
      if (!assignment.ok) return assignment;
      if (charge) {
        const sourceKey = buildFormSourceKey(id, nonce);
        await postLedgerEntry(context, { ...charge, accountId: id, type: "charge", sourceKey });
      }
      return toSuccess({ id });
    },
    { idempotency },
  );
}
