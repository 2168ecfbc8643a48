import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { createAccount } from "@/lib/features/billing/accounts/create-account";
import { getAccountOverview } from "@/lib/features/billing/accounts/get-account-overview";
import { findCharge, listAllCharges } from "@/lib/features/billing/ledger/charge-repository";
import { buildFormSourceKey } from "@/lib/features/billing/ledger/source-keys";
import { postStaffLedgerEntry } from "@/lib/features/billing/ledger/staff-ledger-commands";
import { voidLedgerEntry } from "@/lib/features/billing/ledger/void-ledger-entry";
import { SUCCESS } from "@/lib/shared/result";
import { buildAccountInput, buildEntryInput, test as base } from "./staff-fixtures";

export const toFieldError = (field) => ({ error: { code: "BAD_REQUEST", fields: [{ field }] } });

/** Replaces `id` with an account that has no entries. */
export const test = base
  .extend(
    "id",
    async ({ sam }) => (await createAccount(sam, buildAccountInput({ charge: null }))).data.id,
  )
  /** Resolves to the id of the entry. */
  .extend("postEntry", ({ db, sam, id }) => async (type, amountMinor, overrides = {}) => {
    const input = buildEntryInput(type, amountMinor, overrides);
    expect(await postStaffLedgerEntry(sam, id, input)).toEqual(SUCCESS);
    const sourceKey = buildFormSourceKey(id, input.nonce);
    return (await db.ledgerEntry.findUnique({ where: { sourceKey } })).id;
  })
  .extend(
    "voidEntry",
    ({ id }) =>
      (context, entryId, overrides = {}) =>
        voidLedgerEntry(context, id, {
          entryId,
          note: "Mistyped",
          nonce: randomUUID(),
          ...overrides,
        }),
  )
  .extend(
    "getCharge",
    ({ sam, id }) =>
      (chargeId) =>
        findCharge(sam, id, chargeId),
  )
  .extend(
    "listCharges",
    ({ db, id }) =>
      () =>
        listAllCharges(db, id),
  )
  .extend(
    "getState",
    ({ sam, id }) =>
      async () =>
        (await getAccountOverview(sam, id)).state,
  );
