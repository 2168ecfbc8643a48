import { expect } from "vitest";
import { listAccountRecords } from "@/lib/features/billing/state/account-records";
import { calculateAccountState } from "@/lib/features/billing/state/account-state";
import { unflattenImportOptions } from "@/lib/features/imports/flat-options";
import { ImportOptions } from "@/lib/features/imports/import-options";
import { previewImport } from "@/lib/features/imports/run-import";
import { listUnansweredOptions } from "@/lib/features/imports/unanswered-options";
import { BALANCE_EXPORTS } from "./balance-exports";
import { test } from "./fixtures";

/** Returns `[owed, overdue]` in dollars by holder. A credit is a negative amount owed. */
async function getAmountsByHolder(db) {
  const accounts = await db.account.findMany();
  const records = await listAccountRecords(
    db,
    accounts.map(({ id }) => id),
  );
  return accounts.map(({ id, firstName, lastName }) => {
    const { payableMinor, creditMinor, overdueMinor } = calculateAccountState(
      records.get(id),
      "2027-03-01",
    );
    return [`${firstName} ${lastName}`, [(payableMinor - creditMinor) / 100, overdueMinor / 100]];
  });
}

test.for(Object.keys(BALANCE_EXPORTS))("%s", async (name, { asOwner, files, db }) => {
  for (const { file, answers = {}, expected } of BALANCE_EXPORTS[name]) {
    // Only the answers that an upload's preview asks for are given.
    const given = {};
    for (;;) {
      const preview = await previewImport(asOwner(), {
        kind: "accounts",
        bytes: Buffer.from(file),
        options: ImportOptions.parse(unflattenImportOptions(given)),
        upload: { id: "upload", version: 1 },
      });
      expect(preview).toMatchObject({ ok: true });
      const [question] = listUnansweredOptions(preview.data);
      if (!question) break;
      expect(Object.keys(answers), question.message).toContain(question.field);
      expect(Object.keys(given)).not.toContain(question.field);
      given[question.field] = answers[question.field];
    }
    const report = await files.run(file, unflattenImportOptions(given));
    expect(report.errors).toEqual([]);
    expect(given).toEqual(answers);
    expect((await getAmountsByHolder(db)).sort()).toEqual(Object.entries(expected).sort());
    expect(await db.hold.count()).toBe(0);
  }
});
