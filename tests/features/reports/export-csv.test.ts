import { expect } from "vitest";
import { seedSampleAccounts } from "@/lib/demo/seed/seed-accounts";
import { exportCsv } from "@/lib/features/reports/export-csv";
import { EXPORT_LIST_NAMES, exportList } from "@/lib/features/reports/export-list";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import { test } from "../billing/fixtures";
import { bookCheckup } from "../booking/fixtures";

const readLines = async (stream) => (await new Response(stream).text()).split("\r\n").slice(0, -1);
const readList = async (db, name, now = 0) =>
  readLines((await exportList({ db, actor: SYSTEM_ACTOR, now }, name)).stream);

test.for(["=1+1", "+1", "-2+3", "@SUM(A1)", "\t=1", "＝1"])("%j stays text", async (text) => {
  const list = {
    listRowsAfter: async () => [text],
    columns: { text: (row) => row, amount: () => -12.5 },
  };
  expect((await readLines(exportCsv(list)))[1]).toBe(`"'${text}",-12.5`);
});

test("a list longer than a batch has every row exactly once", async ({ app: { db } }) => {
  await db.person.createMany({
    data: Array.from({ length: 4000 }, (_, index) => ({ name: `Núñez ${index}` })),
  });
  const lines = await readList(db, "people");
  expect([lines.length, new Set(lines).size]).toEqual([4001, 4001]);
});

test("every list exports, in the business's time and major units", async ({ customer, db }) => {
  await bookCheckup(await customer("Jordan Lee"), { notes: "=HYPERLINK(1)" });
  await seedSampleAccounts(db);
  const files = Object.fromEntries(
    await Promise.all(EXPORT_LIST_NAMES.map(async (name) => [name, await readList(db, name)])),
  );
  expect(files.appointments[1]).toMatch(/"2027-03-02 10:00".*,85,"web","'=HYPERLINK\(1\)",$/);
  expect(files.accounts).toContainEqual(expect.stringMatching(/^"00104321".*"02139",1240.5,50,/));
  expect(files.cases).toHaveLength(1);
  expect(await db.domainEvent.count({ where: { type: "list.exported" } })).toBe(
    EXPORT_LIST_NAMES.length,
  );
});

test("accounts and ledger keep their released columns, and add the allocation's", async ({
  db,
  clock,
  openAccount,
  post,
}) => {
  const account = await openAccount({ owes: 100_00, dueDate: "2027-02-01" });
  await post(account, "charge", 900_00, { charge: { insuranceMinor: 720_00 } });
  const readUnquoted = async (name) =>
    (await readList(db, name, clock.now())).map((line) => line.replaceAll('"', ""));
  const [header, row] = await readUnquoted("accounts");
  expect(header).toMatch(
    /,balance,minimum_monthly_payment,due_date,overdue,on_plan,disputed,insurance_pending$/,
  );
  expect(row).toMatch(/,1000,,2027-02-01,100,0,0,720$/);
  const ledger = await readUnquoted("ledger");
  expect(ledger[0]).toMatch(/,description,recorded,due_date,insurance_expected,method$/);
  expect(ledger[2]).toMatch(/,2027-03-31,720,$/);
});
