import { expect } from "vitest";
import { linkPeopleByBirthDate } from "@/lib/features/booking/verification/link-by-birth-date";
import { completeProfile, hasPendingSelfLink } from "@/lib/features/people";
import { createTestUser } from "@/tests/support/sign-up";
import { test as base } from "../booking/front-desk/fixtures";

const PHONE = "+16175550142";
const OTHER_PHONE = "+16175550199";

/** Completes a new login's profile as `name`, with `records` on file at its email address. */
const test = base.extend("signUp", ({ db, clock }) => async (name, records, phone = PHONE) => {
  const actor = await createTestUser(db, { name: null });
  const { email } = actor;
  await db.person.createMany({ data: records.map((each) => ({ email, phone: PHONE, ...each })) });
  const context = { db, actor, now: clock.now() };
  await completeProfile(context, { name, phone });
  const getState = async () => ({
    selfName: (await db.person.findFirstOrThrow({ where: { email, isSelf: true } })).name,
    personCount: await db.person.count({ where: { email } }),
  });
  return { context, getState };
});

test("a first sign-in is recognized despite middle names, accents and suffixes", async ({
  signUp,
}) => {
  for (const [name, nameOnFile] of [
    ["Linda M. Johnson", "Linda Johnson"],
    ["linda johnson", "Linda Marie Johnson"],
    ["Linda M Johnson", "Linda Marie Johnson"],
    ["Jose A. Nunez", "José Núñez"],
    ["Robert Smith, Jr.", "Robert Smith"],
    ["Robert T. Smith Jnr", "Robert Smith Jr."],
  ]) {
    const { getState } = await signUp(name, [{ name: nameOnFile }]);
    expect(await getState(), name).toEqual({ selfName: nameOnFile, personCount: 1 });
  }
});

test("a relative at the same email address is another person", async ({ signUp }) => {
  for (const [name, namesOnFile, phone] of [
    ["Mark Johnson", ["Linda Johnson"]],
    ["Linda A. Johnson", ["Linda M. Johnson"]],
    ["Mary-Jane Smith", ["Mary Smith"]],
    ["Robert Smith Jr.", ["Robert Smith Sr."]],
    ["Robert Smith Jr.", ["Robert Smith"], OTHER_PHONE],
    ["Robert Smith", ["Robert Smith Jr.", "Robert Smith Sr."]],
  ]) {
    const records = namesOnFile.map((each) => ({ name: each }));
    const { getState } = await signUp(name, records, phone);
    expect(await getState(), name).toEqual({ selfName: name, personCount: records.length + 1 });
  }
});

test("a record with a date of birth is recognized only by that date", async ({ signUp }) => {
  const { context, getState } = await signUp("Linda M. Johnson", [
    { name: "Linda Johnson", dateOfBirth: "1961-04-12" },
    { name: "Mia Johnson", dateOfBirth: "2015-06-07" },
  ]);
  for (const dateOfBirth of ["2001-02-03", "2015-06-07"]) {
    await linkPeopleByBirthDate(context, dateOfBirth);
    expect(await hasPendingSelfLink(context)).toBe(true);
    expect(await getState()).toEqual({ selfName: "Linda M. Johnson", personCount: 3 });
  }
  await linkPeopleByBirthDate(context, "1961-04-12");
  expect(await hasPendingSelfLink(context)).toBe(false);
  expect(await getState()).toEqual({ selfName: "Linda Johnson", personCount: 2 });
});

test("details stored with a sign-in code do not replace a number on file", async ({
  db,
  clock,
}) => {
  const actor = await createTestUser(db, { name: null });
  const { email } = actor;
  await db.person.create({ data: { email, name: "Linda Johnson", phone: PHONE } });
  const details = { name: "Linda Johnson", phone: OTHER_PHONE };
  await completeProfile({ db, actor, now: clock.now() }, details, { keepsStoredPhone: true });
  expect(await db.person.findMany({ where: { email } })).toMatchObject([
    { isSelf: true, phone: PHONE },
  ]);
});
