import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { generateAccountIdentifiers } from "@/lib/features/billing/accounts/account-identifiers";
import {
  loadContactPreferences,
  updateContactPreferences,
} from "@/lib/features/billing/holds/contact-preferences";
import { findStoppedAccountIds } from "@/lib/features/billing/holds/contact-stops";
import { updateOwnPerson } from "@/lib/features/people/update-own-person";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { test as base } from "@/tests/support/fixtures";
import { dumpBusinessRecords } from "@/tests/support/tables";
import { bookCheckup } from "../booking/fixtures";

const NEW_PHONE = "+16175550177";

function createHeldAccount(db, { id, name, email, phone }, number) {
  const [firstName, lastName] = name.split(" ");
  const details = { firstName, lastName, email, phone, holderId: id };
  return db.account.create({ data: { number, ...generateAccountIdentifiers(number), ...details } });
}

const test = base.extend("profile", async ({ customer, db, clock }) => {
  const client = await customer("Jordan Lee");
  const { actor } = client;
  const getContext = () => ({ db, actor, now: clock.now() });
  const self = await db.person.update({
    where: { id: (await db.person.findFirstOrThrow({ where: { userId: actor.id } })).id },
    data: { phone: "+16175550166" },
  });
  return {
    client,
    self,
    account: await createHeldAccount(db, self, "90010001"),
    addPerson: (data) =>
      db.person.create({ data: { userId: actor.id, email: actor.email, ...data } }),
    editPerson: ({ id, name, phone, version }, changes) =>
      updateOwnPerson(getContext(), id, { name, phone, version, nonce: randomUUID(), ...changes }),
    loadPreferences: () => loadContactPreferences(getContext()),
    savePreferences: async (changes) =>
      updateContactPreferences(getContext(), {
        ...(await loadContactPreferences(getContext())),
        ...changes,
      }),
  };
});

test("an edit updates the person, the login and the held account", async ({ profile, db }) => {
  const { self, account, editPerson, addPerson } = profile;
  const changes = { name: "Jordan Park", phone: NEW_PHONE };
  expect(await editPerson(self, changes)).toMatchObject({ ok: true });
  expect(await db.person.findUnique({ where: { id: self.id } })).toMatchObject(changes);
  expect(await db.user.findUnique({ where: { id: self.userId } })).toMatchObject({
    name: "Jordan Park",
  });
  expect(await db.account.findUnique({ where: { id: account.id } })).toMatchObject({
    lastName: "Park",
    phone: NEW_PHONE,
  });

  const child = await addPerson({ name: "Mia Le", accountId: account.id });
  expect(await editPerson(child, { name: "Mia Lee", phone: NEW_PHONE })).toMatchObject({
    ok: true,
  });
  expect(await db.person.findUnique({ where: { id: child.id } })).toMatchObject({
    name: "Mia Lee",
  });
});

test("a rejected edit changes nothing", async ({ profile, db }) => {
  const { self, editPerson, addPerson } = profile;
  const stranger = await db.person.create({ data: { name: "Sam Stranger", phone: NEW_PHONE } });
  const spouse = await addPerson({ name: "Alex Lee" });
  const spouseAccount = await createHeldAccount(db, spouse, "90010002");
  const stepchild = await addPerson({ name: "Kim Lee", accountId: spouseAccount.id });
  const before = await dumpBusinessRecords(db);
  for (const person of [stranger, spouse, stepchild])
    expect((await editPerson(person, { name: "New Name" })).error.code).toBe("NOT_FOUND");
  expect((await editPerson(self, { name: "New Name", version: 9 })).error.code).toBe("CHANGED");
  for (const changes of [{ name: "alex lee" }, { phone: NEW_PHONE }, { phone: null }])
    expect((await editPerson(self, changes)).error.fields).toMatchObject([
      { field: Object.keys(changes)[0] },
    ]);
  expect(await dumpBusinessRecords(db)).toEqual(before);
});

test("bill reminders are chosen per channel, and a call stop follows a new number", async ({
  profile,
  db,
}) => {
  const { self, account, editPerson, loadPreferences, savePreferences } = profile;
  const isStopped = async (channel) =>
    (await findStoppedAccountIds(db, [account.id], channel)).has(account.id);
  const { version } = await loadPreferences();
  await savePreferences({ billCalls: false });
  await editPerson(self, { phone: NEW_PHONE });
  expect([await isStopped("email"), await isStopped("call")]).toEqual([false, true]);

  expect((await savePreferences({ billCalls: true, version })).error.code).toBe("RECORD_CHANGED");
  expect(await isStopped("call")).toBe(true);

  await savePreferences({ billCalls: true, billEmails: false });
  expect([await isStopped("email"), await isStopped("call")]).toEqual([true, false]);
});

test.for([true, false])(
  "appointmentEmails %s controls only the reminder",
  async (appointmentEmails, { profile, app, clock, smtp }) => {
    await profile.savePreferences({ appointmentEmails });
    await bookCheckup(profile.client);
    clock.set("2027-03-01T10:01-05:00");
    await runDueJobs(app.jobs);
    const subjects = smtp.messages.map(({ subject }) => subject).join();
    expect(subjects).toContain("is booked");
    expect(subjects.includes("reminder")).toBe(appointmentEmails);
  },
);
