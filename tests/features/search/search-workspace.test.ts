import { expect } from "vitest";
import { searchWorkspace } from "@/app/staff/_workspace/search-workspace";
import { saveSettings } from "@/lib/platform/settings/business-settings";
import { seedAllTables } from "@/tests/platform/db/seed-all-tables";
import { test } from "@/tests/support/fixtures";
import { createTestUser } from "@/tests/support/sign-up";

async function createSearch(db, now: number) {
  const actor = await createTestUser(db, { name: "Sam Rivera", role: "support" });
  return (term: string, limit = 6) => searchWorkspace({ db, actor, now }, term, limit);
}

const listPaths = (groups) => groups.flatMap(({ results }) => results.map(({ href }) => href));

test("a person is found by name, phone, date of birth or chart number", async ({ db, clock }) => {
  const search = await createSearch(db, clock.now());
  await saveSettings(db, { customerNoun: "client" });
  const { id } = await db.person.create({
    data: {
      name: "Zoë Quill",
      phone: "+16175550142",
      dateOfBirth: "1985-03-04",
      chartNumber: "C-77",
    },
  });
  const terms = [
    "zoe",
    "quill",
    "555-0142",
    "3/4/1985",
    "1985-03-04",
    "March 4, 1985",
    "quill 3/4/1985",
    "c-77",
  ];
  for (const term of terms) {
    expect(await search(term), term).toMatchObject([
      { title: "Clients", results: [{ href: `/staff/people/${id}` }] },
    ]);
  }
  for (const term of ["", " ", "%", "4/3/1985", "lee 3/4/1985", "2/30/1985"])
    expect(await search(term), term).toEqual([]);
});

test("a group with more matches than the limit is marked as truncated", async ({ db, clock }) => {
  const search = await createSearch(db, clock.now());
  await db.person.createMany({ data: [{ name: "Ann Quill" }, { name: "Bo Quill" }] });
  expect(await search("quill", 1)).toMatchObject([
    { isTruncated: true, results: [{ title: "Ann Quill" }] },
  ]);
  expect(await search("quill", 2)).toMatchObject([{ isTruncated: false }]);
});

test("each kind of reference is found, unless its import is unpublished", async ({ db, clock }) => {
  const { account } = await seedAllTables(db, clock);
  const search = await createSearch(db, clock.now());
  await db.customerRequest.updateMany({
    where: { reference: "R-SAMPLE" },
    data: { reference: "REQ-BCDF2345" },
  });
  const request = await db.customerRequest.findFirstOrThrow({
    where: { reference: "REQ-BCDF2345" },
  });
  const appointment = await db.appointment.findFirstOrThrow();
  const openCase = await db.case.findFirstOrThrow();
  const plan = await db.paymentPlan.findFirstOrThrow({ where: { accountId: account.id } });
  const payment = await db.payment.findFirstOrThrow({ where: { intentId: { not: null } } });
  const accountPath = `/staff/accounts/${account.id}`;
  const importedPathsByTerm = {
    [appointment.reference]: `/staff/appointments/${appointment.reference}`,
    [plan.reference.toLowerCase()]: accountPath,
    [payment.id]: accountPath,
    [payment.intentId]: accountPath,
    [account.number]: accountPath,
  };
  const pathsByTerm = {
    ...importedPathsByTerm,
    [openCase.reference]: `/staff/cases/${openCase.id}`,
    "bcdf 2345": `/staff/requests/${request.id}`,
  };
  for (const [term, path] of Object.entries(pathsByTerm))
    expect(listPaths(await search(term)), term).toContain(path);

  const data = { importSequence: 99 };
  await db.import.create({
    data: {
      kind: "accounts",
      state: "importing",
      sequence: 99,
      fileName: "a.csv",
      options: {},
      createdAt: new Date(clock.now()),
    },
  });
  await db.account.updateMany({ data });
  await db.appointment.updateMany({ data });
  await db.person.updateMany({ data });
  for (const term of [...Object.keys(importedPathsByTerm), "jordan"])
    expect(await search(term), term).toEqual([]);
});
