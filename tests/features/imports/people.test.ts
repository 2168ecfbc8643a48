import * as fc from "fast-check";
import { expect } from "vitest";
import { splitHolderName } from "@/lib/features/billing/accounts/ensure-person-account";
import { test } from "./fixtures";

const PEOPLE_IMPORT = { kind: "people" };

function getFlaggedLines({ flagged }) {
  return Object.fromEntries(
    flagged.map(({ reason, lines }) => [reason, lines.map(({ row }) => row)]),
  );
}

const findPerson = (db, name) =>
  db.person.findFirstOrThrow({
    where: { name },
    include: { otherPhones: true, account: true, heldAccount: true },
  });

function createAccount(db, number, firstName, lastName, details = {}) {
  return db.account.create({
    data: { number, last4: number.slice(-4), claimCode: number, firstName, lastName, ...details },
  });
}

test("a record has its chart number, address and labeled phones", async ({ files, db }) => {
  const file = `PatNum,LName,FName,Birthdate,Email,HmPhone,WkPhone,WirelessPhone,Address,Address2,City,State,Zip
041,Cole Jr.,Yuri,1958-07-21,,617-555-0150,617-555-0149,617-555-0151,1 Elm St,Apt 2,Boston,MA,2134
42,Drake,Zed,0001-01-01,none@none.com,617-555-0152,,000-000-0000,,,,,`;
  expect(getFlaggedLines(await files.run(file, PEOPLE_IMPORT))).toEqual({ new_person: [2, 3] });
  const yuri = await findPerson(db, "Yuri Cole Jr.");
  expect(yuri).toMatchObject({
    chartNumber: "041",
    phone: "+16175550151",
    phoneLabel: "mobile",
    street: "1 Elm St, Apt 2",
    city: "Boston",
    state: "MA",
    zip: "02134",
  });
  expect(yuri.otherPhones.map(({ label }) => label).sort()).toEqual(["home", "work"]);
  expect(await findPerson(db, "Zed Drake")).toMatchObject({
    phone: "+16175550152",
    phoneLabel: "home",
    dateOfBirth: null,
    email: null,
    otherPhones: [],
  });
  expect((await files.run(file, PEOPLE_IMPORT)).effects).toMatchObject({ added: 0, unchanged: 2 });
});

test("one cell can list several phones", async ({ files, db }) => {
  const phones = "Phone: (617) 555-0100 Mobile: (617) 555-0101 Fax: (617) 555-0102";
  await files.run(`Customer full name,Phone numbers\nGil Joss,${phones}`, PEOPLE_IMPORT);
  expect(await findPerson(db, "Gil Joss")).toMatchObject({
    phone: "+16175550101",
    otherPhones: [{ phone: "+16175550100", label: null }],
  });
});

test("appointments join people by chart number or unique name", async ({ app: { db }, files }) => {
  await files.run(
    "Name,Chart,DOB\nInés M. Ruiz,1,1980-01-02\nRobert Ito,007,1981-01-02",
    PEOPLE_IMPORT,
  );
  const report = await files.run(
    `Patient,Chart,Service,Provider,Date,Time
"RUIZ, INES",,Check-up,Dr. Rivera,2027-03-15,9:00 AM
Bob Ito,7,Check-up,Dr. Rivera,2027-03-16,9:00 AM
Cy Orr,,Check-up,Dr. Rivera,2027-03-17,9:00 AM`,
    { kind: "visits" },
  );
  expect(getFlaggedLines(report)).toMatchObject({ different_name: [3], new_person: [4] });
  const appointments = await db.appointment.findMany({
    include: { person: true },
    orderBy: { startsAt: "asc" },
  });
  expect(appointments.map(({ person }) => person.name)).toEqual([
    "Inés M. Ruiz",
    "Robert Ito",
    "Cy Orr",
  ]);
});

test("an ambiguous name or another person's chart number is an error", async ({ files, db }) => {
  await files.run("Name,Chart,DOB\nBen Ito,1,1990-01-02\nBen Ito,2,2020-01-02", PEOPLE_IMPORT);
  const before = await db.person.findMany();
  const { errors } = await files.run(
    "Name,Chart,DOB\nBen Ito,,\nCy Orr,1,\nBen Ito,2,1990-01-02\nDi Fox,9,\nEd Fox,9,",
    PEOPLE_IMPORT,
  );
  expect(errors.map(({ row, message }) => `${row} ${message}`)).toEqual([
    expect.stringMatching(/^2 2 people are named Ben Ito/),
    "3 Chart number 1 belongs to Ben Ito, in Duebook, not to Cy Orr.",
    expect.stringMatching(/^4 .*another date of birth/),
    "6 Chart number 9 belongs to Di Fox, on line 5, not to Ed Fox.",
  ]);
  expect(await db.person.findMany()).toEqual(before);
});

test("a contradicting detail or suffix adds a listed namesake", async ({ files }) => {
  const file = "Name,Phone\nJo Lee,617-555-0101\nJo Lee Jr.,617-555-0101\nJo Lee,617-555-0102";
  expect(getFlaggedLines(await files.run(file, PEOPLE_IMPORT)).same_name).toEqual([3, 4]);
  expect((await files.run(file, PEOPLE_IMPORT)).effects).toMatchObject({ added: 0, unchanged: 3 });
});

test("a holder's account gets an email only from a confirmed match", async ({ files, db }) => {
  const { id } = await db.person.create({ data: { name: "Jo Lee", dateOfBirth: "1980-01-02" } });
  const account = await createAccount(db, "7001", "Jo", "Lee", { holderId: id });
  const row = "Jo Lee,namesake@example.com";
  const report = await files.run(`Name,Email\n${row}\n${row}`, PEOPLE_IMPORT);
  expect(getFlaggedLines(report)).toEqual({ name_only_match: [2], details_withheld: [2] });
  expect(await findPerson(db, "Jo Lee")).toMatchObject({ email: null, heldAccount: account });

  await files.run("Name,Email,DOB,ZIP\nJo Lee,jo@example.com,1980-01-02,02134", PEOPLE_IMPORT);
  const details = { email: "jo@example.com", zip: "02134" };
  expect(await findPerson(db, "Jo Lee")).toMatchObject({ ...details, heldAccount: details });
});

test("dependents share the account of a guarantor on any line", async ({ files, db }) => {
  const file = `Chart,Name,Email,Guarantor
1,Kim Park,kim@example.com,3
2,Lou Park,,"Park, Mia"
3,Mia Park,mia@example.com,3
4,Ned Roy,,Self`;
  const accountCount = await db.account.count();
  const preview = await files.preview(file, PEOPLE_IMPORT);
  expect(await files.run(file, PEOPLE_IMPORT)).toEqual(preview);
  const { heldAccount } = await findPerson(db, "Mia Park");
  expect(heldAccount).toMatchObject({ lastName: "Park", email: "mia@example.com" });
  expect(await db.person.count({ where: { accountId: heldAccount.id } })).toBe(3);
  const repeat = await files.run(file, PEOPLE_IMPORT);
  expect(repeat).toMatchObject({ effects: { added: 0, changed: 0, unchanged: 4 }, flagged: [] });
  expect(await db.account.count()).toBe(accountCount + 1);
});

test("a guarantor on file is linked unchanged, and an uncertain one is listed", async ({
  files,
  db,
}) => {
  const account = await createAccount(db, "007001", "Mia", "Park", { zip: "02134" });
  await createAccount(db, "7002", "Jo", "Lee", { zip: "10001" });
  const report = await files.run(
    `Name,Email,ZIP,Guarantor,Guarantor account
Kim Park,kim@example.com,,,7001
Lou Park,,,Mia Park,
Mia Park,,02134,,
Jo Lee,,94110,,
Al Lee,,,Jo Lee,
Cy Orr,,,Di Orr,
Ed Fox,,,Flo Fox,7002
Gus Ito,a@example.com,,,
Gus Ito,b@example.com,,,
Hal Ito,,,Gus Ito,`,
    PEOPLE_IMPORT,
  );
  expect(getFlaggedLines(report)).toMatchObject({
    guarantor_ambiguous: [6, 8, 11],
    guarantor_not_found: [7],
  });
  expect((await findPerson(db, "Kim Park")).account).toEqual(account);
  expect((await findPerson(db, "Lou Park")).account).toEqual(account);
  const linked = await db.person.findMany({
    where: { account: { number: { in: ["007001", "7002"] } } },
  });
  expect(linked).toHaveLength(2);
});

test("a suffix is not the last name of the account that a person's first charge opens", () => {
  expect(splitHolderName("Yuri Cole, Jr.")).toEqual({ firstName: "Yuri", lastName: "Cole" });
});

test("any file that imports adds nobody the second time", async ({ files }) => {
  const rowArbitrary = fc.tuple(
    fc.constantFrom("", " Jr."),
    fc.constantFrom("", "a@example.com", "b@example.com"),
    fc.constantFrom("", "617-555-0101", "617-555-0102"),
    fc.constantFrom("", "1980-01-02", "2010-01-02"),
  );
  const samples = await fc.sample(fc.array(rowArbitrary, { minLength: 2, maxLength: 5 }), {
    seed: 1,
    numRuns: 300,
  });
  const buildCsv = (lines) => ["Name,Email,Phone,DOB", ...lines].join("\n");
  const allLines = samples.flatMap((rows, index) =>
    rows.map((cells) => `Jo Lee${index}${cells.join()}`),
  );
  const { errors } = await files.preview(buildCsv(allLines), PEOPLE_IMPORT);
  const file = buildCsv(
    allLines.filter((_, index) => errors.every(({ row }) => row !== index + 2)),
  );
  expect((await files.run(file, PEOPLE_IMPORT)).effects.added).toBeGreaterThan(300);
  const repeat = await files.preview(file, PEOPLE_IMPORT);
  expect(repeat.effects.added).toBe(0);
});
