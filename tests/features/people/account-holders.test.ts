import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import {
  changeGuarantor,
  createAccount,
  describeReceipt,
  findAccount,
  loadReceipt,
} from "@/lib/features/billing";
import { mergePeople } from "@/lib/features/booking";
import { unlinkPerson } from "@/lib/features/people";
import { dumpBusinessRecords } from "@/tests/support/tables";
import { bookCheckup } from "../booking/fixtures";
import { addLoginWithChildren, ANA, ANA_PHONE, test } from "./record-fixtures";

async function openAccountAsStaff({ context }, details) {
  const { data } = await createAccount(context, {
    ...{ firstName: "Ana", lastName: "de la Cruz", email: null, phone: null, zip: null },
    ...{ minimumMonthlyMinor: null, charge: null, nonce: randomUUID() },
    ...details,
  });
  return context.db.account.findUniqueOrThrow({ where: data, include: { holder: true } });
}

async function mergeDuplicate(records, keptId, duplicateId) {
  const { version: duplicateVersion } = await records.getPerson(duplicateId);
  const result = await records.runCommand(mergePeople, keptId, { duplicateId, duplicateVersion });
  expect(result).toMatchObject({ ok: true });
}

test("an account that staff open gets a new person as its holder", async ({ records }) => {
  const relativeId = await records.addPerson({ ...ANA, name: "Mia de la Cruz" });
  const { id, holder } = await openAccountAsStaff(records, { email: ANA.email, zip: "02139" });
  expect(holder).toMatchObject({ name: ANA.name, email: ANA.email, zip: "02139", accountId: id });
  expect(await records.getPerson(relativeId)).toMatchObject({ accountId: null });
});

test("an account that staff open uses a person with the same name and email, but not only the same phone", async ({
  db,
  records,
}) => {
  const personId = await records.addPerson(ANA);
  expect(await openAccountAsStaff(records, { phone: ANA_PHONE })).toMatchObject({
    holder: null,
    email: null,
  });
  const { id, holder } = await openAccountAsStaff(records, { email: ANA.email });
  expect(holder).toMatchObject({ id: personId, accountId: id });
  expect(await db.person.count({ where: { name: ANA.name } })).toBe(1);
});

test("a person with a different name cannot become the holder", async ({
  db,
  records,
  account,
}) => {
  const id = await records.addPerson(ANA);
  const before = await dumpBusinessRecords(db);
  const result = await records.runCommand(changeGuarantor, id, {
    accountId: account.id,
    isHolder: true,
  });
  expect(result.error.message).toContain("Jordan Lee");
  expect(await dumpBusinessRecords(db)).toEqual(before);
});

test("an unlinked person's future charges do not go to the login's account", async ({
  db,
  records,
  signIn,
}) => {
  const { parent } = await addLoginWithChildren(db, signIn);
  const id = await records.addPerson({ name: "Ana", email: parent.email });
  expect(await records.ensureAccount(id)).toMatchObject({ holderId: parent.id });
  await records.runCommand(unlinkPerson, id);
  expect(await records.ensureAccount(id)).toMatchObject({ holderId: id, email: null });
});

test("a merge of two holders moves the duplicate's family to the kept account", async ({
  records,
}) => {
  const keptId = await records.addPerson(ANA);
  const duplicateId = await records.addPerson({ name: ANA.name });
  const childId = await records.addPerson({ name: "Mia" });
  const account = await records.ensureAccount(keptId);
  await records.runCommand(changeGuarantor, childId, { guarantorId: duplicateId });
  await mergeDuplicate(records, keptId, duplicateId);
  expect(await records.getPerson(childId)).toMatchObject({ accountId: account.id });
});

test("a merge keeps the account's ZIP code and removes an unlinked email from it", async ({
  records,
}) => {
  const keptId = await records.addPerson({ ...ANA, street: "1 Elm St" });
  const duplicateId = await records.addPerson({ ...ANA, zip: "02139" });
  const { id } = await records.ensureAccount(duplicateId);
  await records.runCommand(unlinkPerson, keptId);
  await mergeDuplicate(records, keptId, duplicateId);
  expect(await records.getPerson(keptId)).toMatchObject({ street: "1 Elm St", zip: "02139" });
  expect(await findAccount(records.context, id)).toMatchObject({ email: null, zip: "02139" });
});

test("only the holder's receipt has the statement code and the account's balance", async ({
  db,
  records,
  customer,
  post,
}) => {
  const parent = await customer("Ana Diaz");
  const getReceiptText = async (changes) => {
    const { reference } = await bookCheckup(parent, changes);
    const { id: appointmentId, personId } = await db.appointment.findUniqueOrThrow({
      where: { reference },
    });
    await post(await records.ensureAccount(personId), "charge", 90_00, {
      charge: { appointmentId, personId },
    });
    const { id } = await db.charge.findFirstOrThrow({ where: { appointmentId } });
    return JSON.stringify(describeReceipt(await loadReceipt(records.context, id), "/billing"));
  };
  expect(await getReceiptText({})).toContain("statement code");
  const relativeText = await getReceiptText({ name: "Ben Diaz", time: "11:00" });
  expect(relativeText).toContain("Ben Diaz");
  const { number } = await db.account.findFirstOrThrow();
  expect(relativeText).not.toMatch(new RegExp(`statement code|Whole account|${number}`));
});
