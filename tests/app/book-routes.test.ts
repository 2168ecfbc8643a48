import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { getInstantAtLocalTime } from "@/lib/shared/time/calendar-date";
import { createHttpClient } from "../support/http-client";
import { createSiteTest } from "../support/site-fixtures";
import { createWorkingDayGenerator } from "../support/working-days";

const DETAILS = { name: "Linda M. Johnson", phone: "617-555-0142" };
const getNextWorkingDay = createWorkingDayGenerator();

const test = createSiteTest()
  .extend("email", () => `${randomUUID()}@example.com`)
  /** Returns the fields for 10:00 on an unused day, at a service that asks `intakeQuestions`. */
  .extend("chooseSlot", ({ db }) => async (intakeQuestions = []) => {
    const [service] = await db.service.updateManyAndReturn({
      where: { name: "Check-up" },
      data: { intakeQuestions },
    });
    const { timeZone } = await readSettings(db);
    const startsAt = getInstantAtLocalTime(getNextWorkingDay(), "10:00", timeZone);
    return { service: service.id, start: new Date(startsAt).toISOString() };
  })
  /** Submits `/book`, and returns a function that redeems the emailed link in a new client. */
  .extend("requestLink", ({ site, smtp, visitor }) => async (fields) => {
    const { location } = await visitor.submit("/api/book/code", fields);
    expect(location).toMatch(/^\/sign-in\/code\?/);
    const { text } = await smtp.waitFor(({ recipients }) => recipients.includes(fields.email));
    const link = new URL(/http\S+token=\S+/.exec(text)[0]);
    expect(location + link.href).not.toMatch(/Johnson|555-?0142/);
    const redemption = { ...Object.fromEntries(link.searchParams), nonce: randomUUID() };
    return async () => {
      const client = createHttpClient(site.url);
      return { ...client, ...(await client.submit("/api/sign-in/code", redemption)) };
    };
  });

const getPreview = async (client) =>
  (await client.request("/api/runtime")).json.confirmation.preview;

test("the emailed link opens the preview on another device, also when it is pressed twice", async ({
  db,
  email,
  chooseSlot,
  requestLink,
}) => {
  const choice = await chooseSlot([{ key: "reason", isRequired: true }]);
  const redeemLink = await requestLink({ ...choice, ...DETAILS, email, "answers.reason": "Ache" });
  expect(await db.user.count({ where: { email } })).toBe(0);
  await redeemLink();
  const client = await redeemLink();
  expect(client.location).toBe("/step");
  expect(await getPreview(client)).toMatchObject({ for: DETAILS.name, time: "10:00" });
  expect((await client.open("/step")).text).toContain("Ache");
  expect(
    await db.person.findMany({ where: { email }, include: { appointments: true } }),
  ).toMatchObject([{ phone: "+16175550142", appointments: [] }]);
});

test("an existing login needs only its email, and its details are never overwritten", async ({
  db,
  signIn,
  chooseSlot,
  requestLink,
}) => {
  const choice = await chooseSlot([{ key: "reason", isRequired: false }]);
  for (const details of [{ name: "", phone: "" }, DETAILS]) {
    const { email } = (await signIn()).user;
    const loadUser = () =>
      db.user.findUnique({ where: { email }, select: { name: true, people: true } });
    const before = await loadUser();
    const redeemLink = await requestLink({ ...choice, ...details, email, "answers.reason": "" });
    expect(await getPreview(await redeemLink())).toMatchObject({ for: "Jordan Lee" });
    expect(await loadUser()).toEqual(before);
  }

  const customer = await signIn();
  await customer.submit("/api/book", choice);
  expect((await customer.request("/api/runtime")).json.status).toBe("needs_input");
});

test("a new email with no details is asked for them after the code", async ({
  email,
  chooseSlot,
  requestLink,
}) => {
  const choice = await chooseSlot();
  const client = await (await requestLink({ ...choice, email }))();
  expect((await client.open(client.location)).text).toContain('action="/api/book/profile"');
  await client.submit("/api/book/profile", { ...choice, ...DETAILS });
  expect(await getPreview(client)).toMatchObject({ for: DETAILS.name, time: "10:00" });
});

test("an intake date of birth links the record on file only if it matches", async ({
  db,
  chooseSlot,
  requestLink,
}) => {
  const choice = await chooseSlot([{ key: "date_of_birth", isRequired: true }]);
  for (const [answer, path, isSelf] of [
    ["1961-04-12", "/step", true],
    ["1961-04-13", "/book", false],
  ]) {
    const email = `${randomUUID()}@example.com`;
    const { id } = await db.person.create({
      data: { name: "Linda Johnson", email, dateOfBirth: "1961-04-12" },
    });
    const fields = { ...choice, ...DETAILS, email, "answers.date_of_birth": answer };
    const client = await (await requestLink(fields))();
    expect(client.location.split("?")[0]).toBe(path);
    expect(await db.person.findUnique({ where: { id } })).toMatchObject({ isSelf });
    if (isSelf) continue;
    await client.submit("/api/book", {
      ...choice,
      isNewCustomer: "on",
      "answers.date_of_birth": answer,
    });
    expect(await getPreview(client)).toMatchObject({ for: DETAILS.name });
  }
});

test("a slot taken before sign-in gives the nearest ones, and keeps the answers", async ({
  db,
  email,
  signIn,
  chooseSlot,
  requestLink,
}) => {
  const { id: provider } = await db.provider.findFirstOrThrow({ where: { name: "Dr. Chen" } });
  const choice = { ...(await chooseSlot([{ key: "reason", isRequired: true }])), provider };
  const redeemLink = await requestLink({ ...choice, ...DETAILS, email, "answers.reason": "Ache" });
  const other = await signIn();
  await other.submit("/api/book", { ...choice, "answers.reason": "Chip" });
  const { confirmation } = (await other.request("/api/runtime")).json;
  await other.post("/api/runtime/confirm", { confirmationId: confirmation.id });

  const client = await redeemLink();
  const { text } = await client.open(client.location);
  expect(text).toContain("That time is no longer free");
  expect(text).toContain("10:30 AM");
  expect(text).toContain('name="answers.reason" value="Ache"');
});

test("invalid details send no code", async ({ db, email, visitor, chooseSlot }) => {
  const choice = await chooseSlot([{ key: "reason", isRequired: true }]);
  for (const [details, field] of [
    [{ name: DETAILS.name }, "phone"],
    [{ phone: DETAILS.phone }, "name"],
    [DETAILS, "answers.reason"],
    [{ start: "tomorrow" }, "start"],
  ]) {
    const { status, json } = await visitor.post("/api/book/code", { ...choice, email, ...details });
    expect([status, json.error.fields[0].field]).toEqual([400, field]);
  }
  expect(await db.verificationToken.count({ where: { identifier: email } })).toBe(0);
});
