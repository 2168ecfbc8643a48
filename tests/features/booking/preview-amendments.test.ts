import { expect } from "vitest";
import { test } from "@/tests/support/fixtures";
import { getResultCode } from "@/tests/support/runtime-client";
import { dumpBusinessRecords } from "@/tests/support/tables";
import { bookCheckup, CHECKUP_INPUT } from "./fixtures";

const NOTES = "Allergic to latex";

const confirmWithAmendments = (client, preview, amendments) =>
  client.send("confirm", { confirmationId: preview.confirmation.id, amendments });

test.for([
  [NOTES, NOTES],
  [" ", null],
])("the note %j is booked once with the approval", async ([notes, expected], { customer, db }) => {
  const jordan = await customer("Jordan Lee");
  const preview = await jordan.invoke("book", { ...CHECKUP_INPUT, notes: "Earlier note" });
  const first = await confirmWithAmendments(jordan, preview, { notes });
  expect((await confirmWithAmendments(jordan, preview, { notes })).data).toEqual(first.data);
  expect((await db.appointment.findMany()).map((row) => row.notes || null)).toEqual([expected]);
});

test("only a valid note can be amended", async ({ customer, db }) => {
  const jordan = await customer("Jordan Lee");
  const preview = await jordan.invoke("book", CHECKUP_INPUT);
  const before = await dumpBusinessRecords(db);
  for (const amendments of [{ notes: "x".repeat(1001) }, { notes: "", priceMinor: "0" }])
    expect(getResultCode(await confirmWithAmendments(jordan, preview, amendments))).toBe(
      "TOOL_REJECTED",
    );
  expect(await dumpBusinessRecords(db)).toEqual(before);
  expect(getResultCode(await jordan.confirm(preview))).toBe("completed");
});

test("the note outlasts a lost slot and an expired preview", async ({ customer, clock }) => {
  const jordan = await customer("Jordan Lee");
  const preview = await jordan.invoke("book", CHECKUP_INPUT);
  await bookCheckup(await customer("Sam Stranger"));
  const offer = await confirmWithAmendments(jordan, preview, { notes: NOTES });
  const nextPreview = await jordan.choose(offer, "11:00 AM");
  expect(nextPreview.confirmation.preview.notes).toBe(NOTES);

  clock.set(new Date(nextPreview.confirmation.expiresAt).toISOString());
  const expired = await confirmWithAmendments(jordan, nextPreview, { notes: "Later note" });
  expect(expired.error.details.retry.arguments.notes).toBe("Later note");
});

test("the user's own name with another phone number is questioned", async ({ customer, db }) => {
  const jordan = await customer("Jordan Lee");
  const before = await dumpBusinessRecords(db);
  const result = await jordan.invoke("book", {
    ...CHECKUP_INPUT,
    name: "jordan lee",
    phone: "617 555 0177",
  });
  expect(result.error.message).toContain("Is this for someone else?");
  expect(await dumpBusinessRecords(db)).toEqual(before);
});
