import { expect } from "vitest";
import { VERIFICATION_TTL_MS } from "@/lib/features/billing/verification/account-grant";
import {
  exportAccountData,
  exportOwnData,
  exportPersonData,
} from "@/lib/features/reports/export-personal-data";
import { EXCLUDED_TABLES, PERSONAL_DATA_TABLES } from "@/lib/features/reports/personal-data-tables";
import { listTableNames } from "@/tests/platform/db/read-database-contents";
import {
  seedAllTables,
  SPECIAL_CHARACTERS,
  STAFF_NOTE,
  TRANSCRIPT_TEXT,
} from "@/tests/platform/db/seed-all-tables";
import { test as base } from "@/tests/support/fixtures";
import { createRuntimeClient } from "@/tests/support/runtime-client";
import { createTestUser, withNewSession } from "@/tests/support/sign-up";
import { createSiteTest } from "@/tests/support/site-fixtures";
import { createCallClient } from "../billing/fixtures";

const test = base.extend("business", async ({ db, clock }) => {
  const seeded = await seedAllTables(db, clock);
  const createContext = (actor) => ({ db, actor, now: clock.now() });
  return {
    ...seeded,
    asOwner: createContext(seeded.owner),
    exportOwnCopy: async (actor) =>
      (await exportOwnData(createContext(actor), await seeded.app.runtime.view(actor))).data,
  };
});

test("every table is exported, or excluded with a reason", async ({ database }) => {
  // Prisma's own join tables hold two ids of the business's records.
  const joins = ["_ProviderToService", "_RoomToService"];
  const listed = [...Object.keys(PERSONAL_DATA_TABLES), ...Object.keys(EXCLUDED_TABLES), ...joins];
  expect(
    await listTableNames(database.url),
    "See lib/features/reports/personal-data-tables.ts",
  ).toEqual(listed.sort());
});

test("the owner's copies cover every exported table, and hold no secret", async ({
  business,
  db,
}) => {
  const { asOwner, account, maria } = business;
  const copies = [];
  for (const { id } of await db.person.findMany()) copies.push(await exportPersonData(asOwner, id));
  for (const { id } of await db.account.findMany())
    copies.push(await exportAccountData(asOwner, id));
  const titles = Object.values(PERSONAL_DATA_TABLES).map(({ title }) => title);
  expect(new Set(copies.flatMap(Object.keys))).toEqual(new Set(["about", ...titles]));
  // These released field names differ from the column names.
  const listFields = (title) => Object.keys(copies.find((copy) => copy[title])[title][0]);
  expect(listFields("auditLog")).toEqual(["at", "action", "actor", "subject", "details"]);
  expect(listFields("appointments")).toContain("movedAt");
  const caseEvents = copies.flatMap(({ caseTimelines = [] }) => caseTimelines);
  const codedEvent = await db.caseEvent.findFirstOrThrow({
    where: { code: { not: null }, text: "" },
  });
  expect(caseEvents.find(({ code }) => code === codedEvent.code).text).toMatch(/\w+ \w+/);
  expect(await db.domainEvent.count({ where: { type: { endsWith: ".exported" } } })).toBe(
    copies.length,
  );

  const { encryptedRequest } = await db.execution.findFirst({ where: { state: "unknown" } });
  const { paymentMethodId } = await db.autopay.findFirst();
  const secrets = [
    "sample-session-token",
    "sample-code-hash",
    account.claimCode,
    encryptedRequest,
    paymentMethodId,
  ];
  for (const secret of secrets) expect(JSON.stringify(copies)).not.toContain(secret);

  const mariaCopy = await exportAccountData(asOwner, maria.id);
  expect(mariaCopy).toMatchObject({
    account: [{ firstName: "María", balanceMinor: 100_00 }],
    holds: [{ reason: STAFF_NOTE }],
    calls: [{ transcript: [{ text: TRANSCRIPT_TEXT }] }],
  });
  expect(JSON.stringify(mariaCopy)).not.toMatch(/jordan/i);
  expect(await exportPersonData(asOwner, "nobody")).toBeNull();
  expect(await exportAccountData(asOwner, "nobody")).toBeNull();
});

base("a person's export has their own calls and not a relative's", async ({ app, db, clock }) => {
  const [familyNumber, ownNumber] = ["+16175550177", "+16175550188"];
  async function placeCall(number, status, booking) {
    const call = await createCallClient(app, { number });
    if (booking) await call.use("book", { service: "Check-up", date: "2027-03-03", ...booking });
    await db.call.update({ where: { id: call.actor.sessionId }, data: { status } });
  }
  await placeCall(familyNumber, "for Ada", { name: "Ada Byron", time: "10:00" });
  await placeCall(familyNumber, "for Ben", { name: "Ben Byron", time: "11:00" });
  await placeCall(familyNumber, "unattributed");
  await placeCall(ownNumber, "for Cy", { name: "Cy Orr", time: "14:00" });
  await placeCall(ownNumber, "for Di", { name: "Di Orr", phone: "617 555 0199", time: "15:00" });
  await placeCall(ownNumber, "from Cy's number");

  const context = { db, actor: await createTestUser(db, { role: "owner" }), now: clock.now() };
  async function listExportedCalls(name) {
    const { id } = await db.person.findFirstOrThrow({ where: { name } });
    return (await exportPersonData(context, id)).calls.map(({ status }) => status).sort();
  }
  expect(await listExportedCalls("Ada Byron")).toEqual(["for Ada"]);
  expect(await listExportedCalls("Ben Byron")).toEqual(["for Ben"]);
  expect(await listExportedCalls("Cy Orr")).toEqual(["for Cy", "from Cy's number"]);
  expect(await listExportedCalls("Di Orr")).toEqual(["for Di"]);
});

test("a customer's copy has their account only while it is verified, and no third party's text", async ({
  business: { app, jordan, exportOwnCopy },
  db,
  clock,
}) => {
  const verified = await exportOwnCopy(jordan.actor);
  expect(verified).toMatchObject({
    appointments: [{ service: "Check-up", notes: "Ζωή 李小龍" }],
    account: [{ number: "00104321", balanceMinor: 1200_00 }],
    requests: [{ details: SPECIAL_CHARACTERS }],
    autopay: [{ card: "Visa ending 4242" }],
  });
  expect(JSON.stringify(verified)).not.toMatch(new RegExp(`${STAFF_NOTE}|Alex|María|cus_|pi_`));

  const unverified = ["about", "login", "singleSignOn", "signIns", "person", "appointments"];
  expect(Object.keys(await exportOwnCopy(withNewSession(jordan.actor)))).toEqual(unverified);
  clock.advance(VERIFICATION_TTL_MS);
  expect(Object.keys(await exportOwnCopy(jordan.actor))).toEqual(unverified);

  const stranger = createRuntimeClient(app.runtime, await createTestUser(db, { name: "Pat Doe" }));
  await stranger.send("chat", { message: "When are you open?" });
  const strangerCopy = await exportOwnCopy(stranger.actor);
  expect(Object.keys(strangerCopy)).toEqual(["about", "login", "person", "chat"]);
  expect(JSON.stringify(strangerCopy)).not.toMatch(/jordan/i);
});

createSiteTest()("on the site, each page's link downloads a file", async ({ signIn, db }) => {
  const [customer, owner] = [await signIn({ name: "李小龍" }), await signIn({ role: "owner" })];
  const person = await db.person.findFirstOrThrow({ where: { userId: customer.user.id } });
  const holder = { number: "1234", last4: "1234", firstName: "小龍", lastName: "李", zip: "02139" };
  const account = await db.account.create({ data: { ...holder, claimCode: "code" } });
  for (const [client, page] of [
    [customer, "/appointments"],
    [owner, `/staff/people/${person.id}`],
    [owner, `/staff/accounts/${account.id}`],
  ]) {
    const [, href] = /href="(\/api\/[^"]*data)"/.exec((await client.open(page)).text);
    const { headers, text } = await client.open(href);
    expect(headers.get("content-disposition")).toMatch(/^attachment; filename=".*\.json"$/);
    expect(text).toContain("小龍");
  }

  const statuses = [];
  for (let attempt = 0; attempt < 10; attempt++)
    statuses.push((await customer.open("/api/my-data")).status);
  expect(statuses).toEqual([...Array(9).fill(200), 429]);
});

base(
  "a customer's own copy omits the ZIP code, which verifies a bill link",
  async ({ db, app, clock }) => {
    const actor = await createTestUser(db);
    await db.person.updateMany({ where: { userId: actor.id }, data: { zip: "02139" } });
    const { data } = await exportOwnData(
      { db, actor, now: clock.now() },
      await app.runtime.view(actor),
    );
    expect(data.person).toHaveLength(1);
    expect(data.person[0]).not.toHaveProperty("zip");
  },
);
