import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { mergePeople } from "@/lib/features/booking/front-desk/merge-people";
import { enqueueAppointmentReminders } from "@/lib/features/booking/notifications/appointment-reminders";
import { linkPeopleByBirthDate } from "@/lib/features/booking/verification/link-by-birth-date";
import { completeProfile } from "@/lib/features/people/complete-profile";
import {
  allowLoginLink,
  MAX_FAILED_LINK_ATTEMPTS,
  unlinkPerson,
} from "@/lib/features/people/login-link";
import { updatePerson } from "@/lib/features/people/save-person";
import { linkPeopleByEmail } from "@/lib/platform/auth/link-people";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { isPostgresServer } from "@/tests/support/database";
import { getResultCode } from "@/tests/support/runtime-client";
import { createTestUser } from "@/tests/support/sign-up";
import { dumpBusinessRecords } from "@/tests/support/tables";
import { CHECKUP_INPUT } from "../booking/fixtures";
import { test as base } from "../booking/front-desk/fixtures";

const BIRTH_DATE = "2015-06-07";
const WRONG_DATE = "2001-02-03";

const test = base
  .extend("parent", ({ customer }) => customer("Jordan Lee"))
  .extend("submitDate", ({ db, clock, parent }) => async (dateOfBirth, actor = parent.actor) => {
    const result = await linkPeopleByBirthDate({ db, actor, now: clock.now() }, dateOfBirth);
    return result.ok ? "linked" : result.error.code;
  })
  /** Runs a staff command with the person's current `version`. */
  .extend("applyToPerson", ({ db, frontDesk }) => async (command, id, input = {}) => {
    const { version } = await db.person.findUniqueOrThrow({ where: { id } });
    return command(frontDesk.getContext(), id, { nonce: randomUUID(), version, ...input });
  });

const listAppointments = async (user) =>
  (await user.invoke("my_appointments", {})).data.appointments;

test("a login sees a person with a date of birth only after giving it", async ({
  frontDesk,
  db,
  parent,
  customer,
  submitDate,
}) => {
  const { email } = parent.actor;
  const mia = await frontDesk.addPerson({ name: "Mia Lee", email, dateOfBirth: BIRTH_DATE });
  const leo = await frontDesk.addPerson({ name: "Leo Lee", email, dateOfBirth: "2018-01-01" });
  await frontDesk.book({ personId: mia.id });
  await frontDesk.book({ personId: leo.id, time: "11:00" });
  await linkPeopleByEmail(db, email);
  expect(await submitDate(WRONG_DATE)).toBe("BAD_REQUEST");
  expect(await submitDate(BIRTH_DATE, (await customer("Sam Stranger")).actor)).toBe(
    "LINK_UNAVAILABLE",
  );
  expect(await listAppointments(parent)).toEqual([]);

  expect([await submitDate(BIRTH_DATE), await submitDate(BIRTH_DATE)]).toEqual([
    "linked",
    "linked",
  ]);
  expect(await listAppointments(parent)).toMatchObject([{ person: "Mia Lee" }]);
  expect(await db.person.findUnique({ where: leo })).toMatchObject({ failedLinkCount: 1 });
});

test("wrong dates lock the link until staff allow it", async ({
  frontDesk,
  db,
  parent,
  submitDate,
  applyToPerson,
}) => {
  const mia = await frontDesk.addPerson({
    name: "Mia",
    email: parent.actor.email,
    dateOfBirth: BIRTH_DATE,
  });
  for (let count = 1; count < MAX_FAILED_LINK_ATTEMPTS; count++)
    expect(await submitDate(WRONG_DATE)).toBe("BAD_REQUEST");
  expect(await submitDate(WRONG_DATE)).toBe("LINK_UNAVAILABLE");
  const before = await dumpBusinessRecords(db);
  expect(await submitDate(BIRTH_DATE)).toBe("LINK_UNAVAILABLE");
  expect(await dumpBusinessRecords(db)).toEqual(before);

  await applyToPerson(allowLoginLink, mia.id);
  expect(await db.person.findUnique({ where: mia })).toMatchObject({ userId: null });
  expect(await submitDate(BIRTH_DATE)).toBe("linked");
});

test.runIf(isPostgresServer)(
  "concurrent attempts share one limit",
  async ({ frontDesk, db, parent, submitDate }) => {
    const mia = await frontDesk.addPerson({
      name: "Mia",
      email: parent.actor.email,
      dateOfBirth: BIRTH_DATE,
    });
    await Promise.all(Array.from({ length: 12 }, () => submitDate(WRONG_DATE)));
    expect((await db.person.findUnique({ where: mia })).failedLinkCount).toBe(
      MAX_FAILED_LINK_ATTEMPTS,
    );
  },
);

test("a matching name links nothing, and the date then leaves one person", async ({
  frontDesk,
  db,
  clock,
  submitDate,
}) => {
  const email = "ana@example.com";
  const { id } = await frontDesk.addPerson({ name: "Ana Ruiz", email, dateOfBirth: BIRTH_DATE });
  const actor = await createTestUser(db, { email, name: null });
  const profile = { name: "ana ruiz", phone: "+16175550100" };
  await completeProfile({ db, actor, now: clock.now() }, profile);
  expect(await db.person.findUnique({ where: { id } })).toMatchObject({
    userId: null,
    phone: null,
  });

  await submitDate(BIRTH_DATE, actor);
  expect(await db.person.findMany({ where: { email } })).toMatchObject([
    { id, userId: actor.id, isSelf: true, phone: profile.phone },
  ]);
});

test("an unlinked person stays unlinked, and gets no email, until the address changes", async ({
  app,
  frontDesk,
  db,
  smtp,
  parent,
  customer,
  submitDate,
  applyToPerson,
}) => {
  const { email } = parent.actor;
  const mia = await frontDesk.addPerson({ name: "Mia Lee", email });
  const { startsAt } = await frontDesk.book({ personId: mia.id, date: "2027-03-09" });
  const oldPreview = await parent.invoke("book", { ...CHECKUP_INPUT, person: "Mia" });
  await applyToPerson(unlinkPerson, mia.id);
  expect(getResultCode(await parent.confirm(oldPreview))).toBe("TOOL_REJECTED");

  await linkPeopleByEmail(db, email);
  await applyToPerson(updatePerson, mia.id, { name: "Mia Lee", email, dateOfBirth: BIRTH_DATE });
  expect(await submitDate(BIRTH_DATE)).toBe("LINK_UNAVAILABLE");
  const self = await db.person.findFirstOrThrow({ where: { email, isSelf: true } });
  const duplicate = { duplicateId: self.id, duplicateVersion: self.version };
  expect((await applyToPerson(mergePeople, mia.id, duplicate)).error.message).toContain(
    "was unlinked",
  );
  expect(await listAppointments(parent)).toEqual([]);
  await runDueJobs(app.jobs);
  await enqueueAppointmentReminders({ db, actor: SYSTEM_ACTOR, now: +startsAt - 3_600_000 });
  expect([smtp.messages, await db.job.count({ where: { state: "queued" } })]).toEqual([[], 0]);

  const guardian = await customer("Robin Lee");
  await applyToPerson(updatePerson, mia.id, { name: "Mia Lee", email: guardian.actor.email });
  expect(await listAppointments(guardian)).toMatchObject([{ person: "Mia Lee" }]);
});

test("a login whose own person is unlinked starts a new profile", async ({
  frontDesk,
  db,
  clock,
  parent: { actor },
  applyToPerson,
}) => {
  const { id, name } = await db.person.findFirstOrThrow({ where: { userId: actor.id } });
  const before = await dumpBusinessRecords(db);
  const stale = await unlinkPerson(frontDesk.getContext(), id, { nonce: "stale", version: 7 });
  expect([stale.error.code, await dumpBusinessRecords(db)]).toEqual(["CHANGED", before]);

  await applyToPerson(unlinkPerson, id);
  const profile = { name, phone: "+16175550100" };
  await completeProfile({ db, actor, now: clock.now() }, profile);
  const people = await db.person.findMany({ where: { userId: actor.id } });
  expect(people).toMatchObject([{ isSelf: true, id: expect.not.stringContaining(id) }]);
  await expect(db.person.update({ where: { id }, data: { userId: actor.id } })).rejects.toThrow(
    "Person_unlinked_has_no_login",
  );
});
