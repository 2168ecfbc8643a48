import { expect } from "vitest";
import { completeProfile } from "@/lib/features/people/complete-profile";
import { MAX_PEOPLE_PER_LOGIN } from "@/lib/features/people/identify-person";
import { test } from "@/tests/support/fixtures";
import {
  createRuntimeClient,
  getOptionLabels,
  getResultCode,
} from "@/tests/support/runtime-client";
import { createTestUser } from "@/tests/support/sign-up";
import { dumpBusinessRecords } from "@/tests/support/tables";
import { bookCheckup, CHECKUP_INPUT } from "./fixtures";

const listPersonNames = async (db, { id }) =>
  (await db.person.findMany({ where: { userId: id } })).map(({ name }) => name).sort();

test("one person cannot be with two providers at 10:00, but a sibling can", async ({
  customer,
}) => {
  const jordan = await customer("Jordan Lee");
  await bookCheckup(jordan, { name: "Mia Lee" });
  const secondResult = await jordan.invoke("book", {
    ...CHECKUP_INPUT,
    provider: "Chen",
    person: "Mia",
  });
  expect(getOptionLabels(secondResult)).not.toContain("10:00 AM");
  expect((await bookCheckup(jordan, { provider: "Chen", name: "Leo Lee" })).person).toBe("Leo Lee");
  expect((await bookCheckup(jordan, { provider: "Okafor" })).person).toBe("Jordan Lee");
});

test("two children with one parent's email are two people", async ({ customer, db }) => {
  const jordan = await customer("Jordan Lee");
  await bookCheckup(jordan, { name: "Mia Lee" });
  await bookCheckup(jordan, { name: "Leo Lee", time: "11:00" });
  expect(await listPersonNames(db, jordan.actor)).toEqual(["Jordan Lee", "Leo Lee", "Mia Lee"]);
  const { appointments } = (await jordan.invoke("my_appointments")).data;
  expect(appointments.map(({ person }) => person)).toEqual(["Mia Lee", "Leo Lee"]);
});

test("a name typed again in another way is the same person", async ({ customer, db }) => {
  const jordan = await customer("Jordan Lee");
  await bookCheckup(jordan, { name: "Zoë O'Neil" });
  await bookCheckup(jordan, { name: " zoe  oneil ", time: "11:00" });
  expect(await listPersonNames(db, jordan.actor)).toEqual(["Jordan Lee", "Zoë O'Neil"]);
});

test("someone on another login is not found", async ({ customer, db }) => {
  const jordan = await customer("Jordan Lee");
  const { id } = await db.person.findFirstOrThrow({ where: { userId: jordan.actor.id } });
  const stranger = await customer("Sam Stranger");
  const before = await dumpBusinessRecords(db);
  const result = await stranger.invoke("book", { ...CHECKUP_INPUT, person: id });
  expect(getResultCode(result)).toBe("INPUT_SCHEMA_VIOLATION");
  expect(JSON.stringify(result)).not.toContain("Jordan");
  expect(await dumpBusinessRecords(db)).toEqual(before);
});

test("a login cannot add people beyond MAX_PEOPLE_PER_LOGIN", async ({ customer, db }) => {
  const jordan = await customer("Jordan Lee");
  const buildChild = (_, index) => ({ name: `Child ${index}`, userId: jordan.actor.id });
  await db.person.createMany({
    data: Array.from({ length: MAX_PEOPLE_PER_LOGIN - 1 }, buildChild),
  });
  const result = await jordan.invoke("book", { ...CHECKUP_INPUT, name: "One More" });
  expect(result.error.message).toContain(`${MAX_PEOPLE_PER_LOGIN} people at most`);
  expect(await db.person.count()).toBe(MAX_PEOPLE_PER_LOGIN);
});

test("a new login is linked to existing people with its email", async ({ app, db, clock }) => {
  const email = "lee@example.com";
  await db.person.createMany({ data: ["Mia Lee", "Jordan Lee"].map((name) => ({ name, email })) });
  const actor = await createTestUser(db, { email, name: null });
  const profile = { name: "jordan lee", phone: "+16175550100" };
  const submitProfile = () => completeProfile({ db, actor, now: clock.now() }, profile);
  await Promise.all([submitProfile(), submitProfile()]);

  expect(await listPersonNames(db, actor)).toEqual(["Jordan Lee", "Mia Lee"]);
  expect((await bookCheckup(createRuntimeClient(app.runtime, actor))).person).toBe("Jordan Lee");
});
