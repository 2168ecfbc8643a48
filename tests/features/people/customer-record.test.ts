import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import {
  changeGuarantor,
  createAccount,
  findAccount,
  formatAccountName,
  updateAccount,
} from "@/lib/features/billing";
import { mergePeople } from "@/lib/features/booking";
import {
  allowLoginLink,
  createPerson,
  listPersonPhones,
  loadPersonFamily,
  unlinkPerson,
  updatePerson,
} from "@/lib/features/people";
import { exportOwnData, exportPersonData } from "@/lib/features/reports";
import { isPostgresServer } from "@/tests/support/database";
import { dumpBusinessRecords } from "@/tests/support/tables";
import {
  addLoginWithChildren,
  ANA,
  ANA_PHONE,
  DATE_OF_BIRTH,
  test,
  WORK_PHONE,
} from "./record-fixtures";

test("dependents on a login share the parent's account, also under concurrent checkouts", async ({
  db,
  records,
  signIn,
}) => {
  const { parent, children } = await addLoginWithChildren(db, signIn);
  const accounts = await Promise.all(
    [...children, ...children].map(({ id }) => records.ensureAccount(id)),
  );
  expect(await db.account.findMany()).toMatchObject([
    {
      holderId: parent.id,
      email: "parent@example.com",
      zip: null,
      number: expect.stringMatching(/^D\d{8}$/),
    },
  ]);
  expect(await db.person.count({ where: { accountId: accounts[0].id } })).toBe(4);
});

test("a shared phone number is a suggestion, not a link", async ({ records, account }) => {
  const id = await records.addPerson({ name: "Roommate", phone: account.phone });
  expect(await loadPersonFamily(records.context, await records.getPerson(id))).toMatchObject({
    account: null,
    suggestedAccounts: [{ id: account.id }],
  });
  expect((await records.ensureAccount(id)).id).not.toBe(account.id);
});

test("an edit of the holder updates the account, and an edit of the account updates the holder", async ({
  db,
  records,
}) => {
  const id = await records.addPerson(ANA);
  const { number, id: accountId } = await records.ensureAccount(id);
  await db.account.update({ where: { number }, data: { callConsentAt: new Date(0) } });
  await records.runCommand(updatePerson, id, {
    ...{ name: "Ana Ruiz", email: "ruiz@example.com", phone: WORK_PHONE, zip: "02139" },
    accountNumber: number,
  });
  const contact = { email: "ruiz@example.com", phone: WORK_PHONE, zip: "02139" };
  expect(await db.account.findMany()).toMatchObject([
    { firstName: "Ana", lastName: "Ruiz", ...contact, callConsentAt: null },
  ]);

  const details = {
    firstName: "Ana",
    lastName: "Ruiz Vega",
    email: null,
    phone: ANA_PHONE,
    zip: "10001",
    minimumMonthlyMinor: null,
  };
  expect(await updateAccount(records.context, accountId, details)).toMatchObject({ ok: true });
  expect(await records.getPerson(id)).toMatchObject({
    name: "Ana Ruiz Vega",
    email: null,
    phone: ANA_PHONE,
    zip: "10001",
  });
  expect(await db.account.findMany()).toMatchObject([details]);
});

test("an unlinked email address is removed from the holder's account until it is allowed", async ({
  records,
}) => {
  const id = await records.addPerson(ANA);
  await records.ensureAccount(id);
  await records.runCommand(unlinkPerson, id);
  expect((await records.ensureAccount(id)).email).toBeNull();
  await records.runCommand(allowLoginLink, id);
  expect((await records.ensureAccount(id)).email).toBe(ANA.email);
});

test("staff choose a person or an account as guarantor, and can change it", async ({
  db,
  records,
  account,
}) => {
  const [parentId, childId] = [
    await records.addPerson(ANA),
    await records.addPerson({ name: "Mia" }),
  ];
  await records.runCommand(changeGuarantor, childId, { guarantorId: parentId });
  expect(await loadPersonFamily(records.context, await records.getPerson(childId))).toMatchObject({
    account: { holderId: parentId },
    members: [{ id: parentId }],
  });
  await records.runCommand(changeGuarantor, childId, { accountId: account.id });
  expect(await records.ensureAccount(childId)).toMatchObject({ id: account.id, holderId: null });

  const jordanId = await records.addPerson({ name: "Jordan Lee", phone: WORK_PHONE });
  await records.runCommand(changeGuarantor, jordanId, { accountId: account.id, isHolder: true });
  const shared = { email: account.email, phone: WORK_PHONE, zip: account.zip };
  expect(await records.getPerson(jordanId)).toMatchObject(shared);
  expect(await records.ensureAccount(jordanId)).toMatchObject({ ...shared, holderId: jordanId });

  const before = await dumpBusinessRecords(db);
  for (const input of [
    { accountId: account.id, isHolder: true },
    { accountId: "unknown" },
    { guarantorId: "unknown" },
    { guarantorId: parentId, version: 0 },
  ])
    expect(await records.runCommand(changeGuarantor, childId, input)).toMatchObject({ ok: false });
  expect(await dumpBusinessRecords(db)).toEqual(before);
});

test.runIf(isPostgresServer)(
  "concurrent edits of an account and its holder leave them equal",
  async ({ records }) => {
    const id = await records.addPerson(ANA);
    const { id: accountId, number } = await records.ensureAccount(id);
    for (const zip of ["10001", "10002", "10003"]) {
      const details = {
        firstName: "Ana",
        lastName: "Cruz",
        email: null,
        phone: null,
        zip,
        minimumMonthlyMinor: null,
      };
      await Promise.all([
        records.runCommand(updatePerson, id, { ...ANA, accountNumber: number, zip: "02139" }),
        updateAccount(records.context, accountId, details),
      ]);
      const person = await records.getPerson(id);
      expect(await records.ensureAccount(id)).toMatchObject({
        zip: person.zip,
        email: person.email,
        phone: person.phone,
      });
    }
  },
);

test("a chart number is unique, and an edit that omits it keeps it", async ({ db, records }) => {
  const input = { name: "Ana", chartNumber: "007", staffAlert: "Latex" };
  const results = await Promise.all(
    [1, 2].map(() => createPerson(records.context, { ...input, nonce: randomUUID() })),
  );
  expect(results.filter(({ ok }) => !ok)).toMatchObject([
    { error: { fields: [{ field: "chartNumber" }] } },
  ]);
  const { id } = await db.person.findUniqueOrThrow({ where: { chartNumber: "007" } });
  await records.runCommand(updatePerson, id, { name: "Ana" });
  expect(await records.getPerson(id)).toMatchObject(input);
});

test("a merge keeps the account, charges, phones and alerts of the duplicate", async ({
  db,
  records,
  post,
}) => {
  const keptId = await records.addPerson({
    name: "Ana Cruz",
    phone: WORK_PHONE,
    staffAlert: "Latex",
  });
  const duplicateId = await records.addPerson({
    ...ANA,
    phoneLabel: "home",
    chartNumber: "7",
    staffAlert: "Deaf",
  });
  const account = await records.ensureAccount(duplicateId);
  await post(account, "charge", 100_00);
  await db.charge.updateMany({ data: { personId: duplicateId } });
  expect(
    await records.runCommand(mergePeople, keptId, { duplicateId, duplicateVersion: 1 }),
  ).toMatchObject({ ok: true });
  const kept = await records.getPerson(keptId);
  expect(kept).toMatchObject({
    chartNumber: "7",
    staffAlert: "Latex\nDeaf",
    accountId: account.id,
  });
  expect(await listPersonPhones({ db }, kept)).toEqual([
    { phone: WORK_PHONE, label: null },
    { phone: ANA_PHONE, label: "home" },
  ]);
  expect(await db.charge.findMany()).toMatchObject([{ personId: keptId }]);
  expect(await db.account.findMany()).toMatchObject([
    { holderId: keptId, firstName: "Ana", phone: WORK_PHONE },
  ]);

  const otherId = await records.addPerson({ name: "Ana Cruz" });
  await records.ensureAccount(otherId);
  const before = await dumpBusinessRecords(db);
  const rejected = await records.runCommand(mergePeople, otherId, {
    duplicateId: keptId,
    duplicateVersion: kept.version,
  });
  expect(rejected.error.message).toContain(`${account.number} has a balance`);
  expect(await dumpBusinessRecords(db)).toEqual(before);
});

test("staff notes and alerts are in the owner's export only", async ({ db, records, signIn }) => {
  const { actor } = await signIn();
  const { id } = await db.person.findFirstOrThrow({ where: { userId: actor.id } });
  await records.runCommand(updatePerson, id, {
    ...{
      name: "Jordan",
      email: actor.email,
      phone: ANA_PHONE,
      street: "1 Elm St",
      otherPhones: [{ phone: WORK_PHONE }],
    },
    ...{ staffNotes: "private note", staffAlert: "private alert" },
  });
  const ownCopy = (await exportOwnData({ ...records.context, actor }, { grants: {}, history: [] }))
    .data;
  expect(ownCopy).toMatchObject({
    person: [{ name: "Jordan" }],
    otherPhones: [{ phone: WORK_PHONE }],
  });
  expect(JSON.stringify(ownCopy)).not.toContain("private");
  expect((await exportPersonData(records.context, id)).person).toMatchObject([
    { street: "1 Elm St", staffNotes: "private note", staffAlert: "private alert" },
  ]);
});

test("an account needs only a name, and a repeated form opens one", async ({ db, records }) => {
  const input = {
    firstName: "",
    lastName: "Acme",
    email: null,
    phone: null,
    zip: null,
    minimumMonthlyMinor: null,
    charge: null,
    nonce: "form",
  };
  expect(await createAccount(records.context, input)).toEqual(
    await createAccount(records.context, input),
  );
  expect(await db.account.count()).toBe(1);
  const { data } = await createAccount(records.context, { ...input, number: "A-7" });
  expect(formatAccountName(await findAccount(records.context, data.id))).toBe("Acme");
});

test("the statement code verifies an account with no other fact, on every channel", async ({
  db,
  records,
  signIn,
  call,
}) => {
  const { id, formattedClaimCode, claimCode } = await records.ensureAccount(
    await records.addPerson({ name: "Ana" }),
  );
  const user = await signIn();
  expect(await user.verify({ statement_code: formattedClaimCode.toLowerCase() })).toMatchObject({
    verified: true,
  });
  expect(await db.accountClaim.findMany()).toMatchObject([
    { accountId: id, userId: user.actor.id },
  ]);
  for (const channel of ["phone", "mcp"])
    expect(
      await (await call({ channel })).verify({ statement_code: claimCode.split("").join(" ") }),
    ).toMatchObject({ verified: true });
});

test("wrong statement codes get the usual reply and lock the call", async ({
  db,
  account,
  call,
}) => {
  const usualReply = await (await call()).verify({ account_last4: "9999", zip: "02139" });
  const caller = await call();
  for (const code of ["BBBB-BBBB-BBB2", "BBBB-BBBB-BBB3", "BBBB-BBBB-BBB4", account.claimCode])
    expect(await caller.verify({ statement_code: code })).toEqual(usualReply);
  expect(await db.verification.count()).toBe(0);
});

test("the date of birth replaces only a missing ZIP code, and never the digits", async ({
  db,
  records,
  signIn,
  call,
}) => {
  const id = await records.addPerson({
    ...ANA,
    dateOfBirth: DATE_OF_BIRTH,
    otherPhones: [{ phone: WORK_PHONE }],
  });
  const { last4, number } = await records.ensureAccount(id);
  const answers = { account_last4: last4, date_of_birth: DATE_OF_BIRTH };
  const holder = await signIn(ANA.email);
  expect(await holder.verify(answers)).toMatchObject({ verified: true });
  expect(await holder.verify({ ...answers, zip: "02139" })).toMatchObject({ verified: true });
  expect(await holder.verify({ ...answers, date_of_birth: "1985-03-05" })).toMatchObject({
    verified: false,
  });
  expect(
    await holder.invoke("verify_identity", { date_of_birth: DATE_OF_BIRTH, zip: "02139" }),
  ).toMatchObject({ status: "needs_input", missing: ["/account_last4"] });
  expect(await (await signIn("stranger@example.com")).verify(answers)).toMatchObject({
    verified: false,
  });

  const knownCaller = await call({ number: WORK_PHONE });
  expect(await knownCaller.verify(answers)).toMatchObject({ verified: true });
  expect(await knownCaller.use("verify_visit", { date_of_birth: DATE_OF_BIRTH })).toMatchObject({
    verified: true,
  });

  const unknownCaller = await call();
  const nameRequest = await unknownCaller.verify(answers);
  expect(nameRequest.next_step).toContain("last name");
  expect(await unknownCaller.verify({ ...answers, date_of_birth: "1990-01-01" })).toEqual(
    nameRequest,
  );
  expect(await unknownCaller.verify({ ...answers, last_name: "Cruz" })).toMatchObject({
    verified: true,
  });

  await db.account.update({ where: { number }, data: { zip: "02139" } });
  expect(await holder.verify(answers)).toMatchObject({ verified: false });
});

test("chat verifies by statement code or date of birth, and stores neither", async ({
  app,
  db,
  records,
  signIn,
}) => {
  const { last4, formattedClaimCode } = await records.ensureAccount(
    await records.addPerson({ ...ANA, dateOfBirth: DATE_OF_BIRTH }),
  );
  const { actor } = await signIn(ANA.email);
  const messages = [
    `my code is ${formattedClaimCode}`,
    `${last4} 3/4/1985`,
    `ends in ${last4}, born March 4th, 1985`,
  ];
  for (const [index, message] of messages.entries()) {
    await app.runtime.chat(actor, { message });
    expect(await db.verification.count(), message).toBe(index + 1);
  }
  const history = JSON.stringify(
    (await app.runtime.view(actor)).history
      .filter(({ by }) => by === "customer")
      .map(({ text }) => text),
  );
  expect(history).not.toMatch(
    new RegExp([...formattedClaimCode.split("-"), last4, "1985", "March"].join("|")),
  );
});
