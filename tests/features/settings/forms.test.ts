import { readdirSync } from "node:fs";
import { expect } from "vitest";
import { calculateVersion } from "@/lib/platform/commands/version";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { isPostgresServer } from "@/tests/support/database";
import { createOwnerTest, getInvalidField, readFormVersion } from "./owner-site";

const test = createOwnerTest();

const BUSINESS = { name: "Elm Clinic", timeZone: "Europe/Paris", country: "FR", currency: "USD" };
const SERVICE = {
  name: "X-ray",
  durationMinutes: "30",
  priceMinor: "40",
  stepMinutes: "30",
  bufferBeforeMinutes: "0",
  bufferAfterMinutes: "0",
  noticeMinutes: "60",
  horizonDays: "90",
  changeCutoffMinutes: "60",
};

test("support can post no settings form", async ({ signIn, db }) => {
  const support = await signIn({ role: "support" });
  const names = readdirSync("app/api/staff/settings").filter((name) => !name.startsWith("_"));
  expect(names).toContain("business");
  for (const name of names) {
    expect((await support.post(`/api/staff/settings/${name}`, BUSINESS)).status).toBe(403);
  }
  expect(await db.domainEvent.count()).toBe(0);
});

test("a rejected form is shown with its submitted values, and saves nothing", async ({
  owner,
  getVersion,
  db,
}) => {
  const fields = { ...BUSINESS, version: await getVersion("business"), "openingHours.1": "9-5" };
  const { location } = await owner.submit(
    "/api/staff/settings/business",
    fields,
    "/staff/settings/business",
  );
  const { text } = await owner.open(location);
  expect(text).toContain('value="Elm Clinic"');
  expect(text).toContain("Monday: write times with am or pm");
  expect((await readSettings(db)).name).toBe("Alder Street Dental");
});

test("a new currency keeps the major units, and is rejected once money is recorded", async ({
  save,
  db,
}) => {
  await save("business", { ...BUSINESS, currency: "JPY" });
  expect(await db.service.findUnique({ where: { name: "Check-up" } })).toMatchObject({
    priceMinor: 85,
  });
  expect(await db.domainEvent.count({ where: { type: "settings.changed" } })).toBeGreaterThan(0);

  const data = {
    number: "1",
    last4: "0001",
    firstName: "A",
    lastName: "B",
    zip: "02139",
    claimCode: "c",
  };
  await db.account.create({ data });
  expect(getInvalidField(await save("business", { ...BUSINESS, name: "Other" }))).toBe("currency");
  expect(await readSettings(db)).toMatchObject({ name: "Elm Clinic", currency: "JPY" });
});

test("a low-contrast color is darkened, and a non-hex value is rejected", async ({
  save,
  visitor,
  db,
}) => {
  await save("colour", { accentColour: "#ffff00" });
  const { accentColour } = await readSettings(db);
  expect(accentColour).toMatch(/^#(6.)\1[0]{2}$/);
  expect(getInvalidField(await save("colour", { accentColour: "red}" }))).toBe("accentColour");
  expect((await visitor.open("/")).text).toContain(`--color-accent:${accentColour}`);
});

test("a logo must be a small raster image, whatever its file name", async ({ owner, visitor }) => {
  const upload = async (...parts) => {
    const body = new FormData();
    body.set("version", await readFormVersion(owner, "settings/look", "logo"));
    body.set("logo", new Blob(parts, { type: "image/png" }), "logo.png");
    return (await owner.request("/api/staff/logo", { method: "POST", body })).status;
  };
  const png = Buffer.from("89504e470d0a1a0a", "hex");
  expect([await upload("<svg/>"), await upload(png, Buffer.alloc(300_000))]).toEqual([400, 400]);
  expect((await visitor.request("/api/logo")).status).toBe(404);
  await upload(png, Buffer.alloc(200_000));
  expect((await visitor.request("/api/logo")).headers.get("content-type")).toBe("image/png");

  const version = await readFormVersion(owner, "settings/look", "remove-logo");
  await upload(png, Buffer.alloc(10));
  expect((await owner.post("/api/staff/settings/remove-logo", { version })).status).toBe(409);
  expect((await visitor.request("/api/logo")).status).toBe(200);
});

test("notice longer than the horizon is explained, and a duplicate name is rejected", async ({
  save,
  db,
}) => {
  const { json } = await save("service", { ...SERVICE, noticeMinutes: "7200", horizonDays: "2" });
  expect(json.error.message).toMatch(/Nobody could book this.*only 2 days ahead/);
  expect(getInvalidField(await save("service", { ...SERVICE, name: "check-UP" }))).toBe("name");
  expect(await db.service.count()).toBe(4);
});

test("a service's controls are saved, kept if omitted, and applied to customer pages", async ({
  save,
  signIn,
  db,
}) => {
  const { id } = await db.service.findUniqueOrThrow({ where: { name: "Check-up" } });
  const providers = await db.provider.findMany();
  const providerIds = Object.fromEntries(providers.map((provider) => [provider.id, "on"]));
  const fields = { ...SERVICE, name: "Check-up", id, providerIds, priceMinor: "98765" };
  const tooLong = { question_1: { text: "x".repeat(121) } };
  expect(getInvalidField(await save("service", { ...fields, intake: tooLong }))).toBe(
    "intake.question_1.text",
  );
  const intake = {
    insurance: { mode: "off" },
    reason: { mode: "optional" },
    question_1: { text: " ", mode: "required" },
    question_2: { text: "Any allergies?", mode: "required" },
  };
  await save("service", { ...fields, priceVisibility: "hidden", intake });
  await save("service", fields);
  expect(await db.service.findUnique({ where: { id } })).toMatchObject({
    isPriceHidden: true,
    intakeQuestions: [
      { key: "reason", isRequired: false },
      { key: "question_2", text: "Any allergies?", isRequired: true },
    ],
  });

  const customer = await signIn({ role: "customer" });
  for (const path of ["/", `/services/${id}`]) {
    const { text } = await customer.open(path);
    expect(text).toContain("Check-up");
    expect(text).not.toMatch(/98,?765/);
  }
  await save("service", { ...fields, audience: "staff" });
  expect((await customer.open(`/services/${id}`)).status).toBe(404);
});

test("a service's last room can be archived only once the service is", async ({ save, db }) => {
  await save("room", { name: "Chair 1" });
  const room = await db.room.findFirstOrThrow();
  await save("service", { ...SERVICE, roomIds: { [room.id]: "on" } });
  const service = await db.service.findFirstOrThrow({ where: { rooms: { some: {} } } });
  const archive = async (kind, { id }) =>
    (await save("archive", { kind, id, to: "archived" })).status;
  expect(await archive("room", room)).toBe(400);
  expect(await db.room.findFirst()).toMatchObject({ archivedAt: null });
  expect([await archive("service", service), await archive("room", room)]).toEqual([200, 200]);
});

test("overrides and holidays are saved, listed and removed", async ({ save, owner, db }) => {
  const { id: providerId } = await db.provider.findFirstOrThrow();
  const date = "2099-01-03";
  await save("override", { providerId, date, hours: "9am-12pm" });
  await save("holiday", { date, name: "Founding day" });
  expect((await owner.open(`/staff/settings/providers/${providerId}`)).text).toContain(
    "9:00 AM to 12:00 PM",
  );
  expect((await owner.open("/staff/settings/holidays")).text).toContain("Founding day");
  expect((await owner.open("/staff/audit")).text).toContain("Hours: 9:00 AM to 12:00 PM");
  await save("remove-date", { providerId, date });
  expect([await db.dateOverride.count(), await db.holiday.count()]).toEqual([0, 1]);
});

test("a connection set by an environment variable is read-only", async ({ save, db }) => {
  const mail = { host: "127.0.0.1", port: "1", version: "any", from: "a@example.com" };
  expect((await save("mail", mail)).json.error.message).toContain("SMTP_URL");
  expect(
    (await save("address", { url: "book.example.com", version: "any" })).json.error.message,
  ).toContain("AUTH_URL");
  expect(await db.connection.count()).toBe(0);
});

test("the owner changes the booking limits", async ({ save, db }) => {
  const limits = {
    maxBookingsPerPerson: "2",
    maxBookingsPerLogin: "3",
    maxBookingsPerNumber: "4",
    maxCallbacksPerNumber: "5",
  };
  await save("limits", limits);
  const rejected = await save("limits", { ...limits, maxBookingsPerLogin: "0" });
  expect(getInvalidField(rejected)).toBe("maxBookingsPerLogin");
  expect((await db.settings.findFirstOrThrow()).value).toMatchObject({
    maxBookingsPerPerson: 2,
    maxBookingsPerLogin: 3,
    maxBookingsPerNumber: 4,
    maxCallbacksPerNumber: 5,
  });
});

test("an invitation assigns the role and is emailed", async ({ save, db, smtp }) => {
  await save("invite", { email: "Sam@Example.com", role: "support" });
  expect(await db.user.findUnique({ where: { email: "sam@example.com" } })).toMatchObject({
    role: "support",
  });
  await smtp.waitFor(({ recipients }) => recipients.includes("sam@example.com"));
});

test("removal ends sessions and unassigns cases", async ({ save, signIn, db }) => {
  const support = await signIn({ role: "support" });
  const now = new Date();
  const shared = { lockKey: "k", actor: "user:x" };
  const execution = {
    ...shared,
    id: "e",
    approvalKey: "a",
    toolId: "t",
    sessionId: "s",
    channel: "web",
  };
  await db.execution.create({
    data: { ...execution, preview: {}, state: "unknown", createdAt: now },
  });
  const caseFields = { reference: "CHK-1", title: "T", customerName: "C", cause: "" };
  await db.case.create({
    data: {
      ...shared,
      ...caseFields,
      executionId: "e",
      urgency: "checking",
      openedAt: now,
      assigneeId: support.user.id,
    },
  });

  await save("role", {
    id: support.user.id,
    role: "customer",
    version: calculateVersion("support"),
  });
  expect((await support.request("/api/runtime")).status).toBe(401);
  expect(await db.case.findFirst()).toMatchObject({ assigneeId: null });
});

test("the last owner cannot be removed", async ({ save, owner, db }) => {
  await db.user.updateMany({ where: { id: { not: owner.user.id } }, data: { role: "customer" } });
  const { json } = await save("role", {
    id: owner.user.id,
    role: "customer",
    version: calculateVersion("owner"),
  });
  expect(json.error.message).toContain("must always be an owner");
  expect(await db.user.count({ where: { role: "owner" } })).toBe(1);
});

const RULES = {
  reminderHours: 24,
  emergencyMessage: "Call 112.",
  minimumMonthlyMinor: "25",
  graceDays: 10,
  paymentInstructions: "By check.",
};
const LIMITS = {
  maxBookingsPerPerson: 1,
  maxBookingsPerLogin: 1,
  maxBookingsPerNumber: 1,
  maxCallbacksPerNumber: 1,
};

test.for([
  ["business", { ...BUSINESS, currency: "JPY" }, "tagline", "First", "Second"],
  ["colour", {}, "accentColour", "#000001", "#000002"],
  ["rules", RULES, "planCounts", "4", "5"],
  ["rules", { ...RULES, planCounts: "3" }, "dueDays", 14, 45],
  ["rules", { ...RULES, planCounts: "3" }, "absenceFeeMinor", "25", "40"],
  ["limits", LIMITS, "maxBookingsPerLogin", 7, 8],
  ["sequence", { callsPerWeek: 1, graceDays: 1 }, "overdueCallDays", "4", "5"],
  ["service", SERVICE, "name", "First", "Second"],
  ["provider", {}, "name", "First", "Second"],
  ["room", {}, "name", "First", "Second"],
  ["holiday", { date: "2099-02-01" }, "name", "First", "Second"],
  ["override", { date: "2099-02-01" }, "hours", "9am-1pm", "9am-2pm"],
])(
  "a stale %s form changes nothing, and succeeds after a reload",
  async ([name, values, field, first, second], { save, getVersion, db }) => {
    if (name === "room") await save("room", { name: "Chair 2" });
    const fields = {
      ...values,
      id: ["service", "provider", "room"].includes(name)
        ? (await db[name].findFirstOrThrow()).id
        : undefined,
      providerId: name === "override" ? (await db.provider.findFirstOrThrow()).id : undefined,
    };
    const version = await getVersion(name, fields);
    expect((await save(name, { ...fields, version, [field]: first })).json).toEqual({
      saved: true,
    });
    const readState = async () => [await getVersion(name, fields), await db.domainEvent.count()];
    const expected = await readState();

    const stale = await save(name, { ...fields, version, [field]: second });
    expect(stale).toMatchObject({ status: 409, json: { error: { code: "RECORD_CHANGED" } } });
    expect(await readState()).toEqual(expected);
    expect((await save(name, { ...fields, [field]: second })).json).toEqual({ saved: true });
  },
);

test("after a conflict, a field shows the current value and the unsaved one", async ({
  save,
  owner,
  getVersion,
}) => {
  const version = await getVersion("colour");
  await save("colour", { accentColour: "#000003" });
  const { location } = await owner.submit(
    "/api/staff/settings/colour",
    { version, accentColour: "#000004" },
    "/staff/settings/look",
  );
  const html = (await owner.open(location)).text.replaceAll("<!-- -->", "");
  expect(html).toMatch(/Someone changed this.*Not saved: #000004.*value="#000003"/s);
});

test("a change to other settings causes no conflict", async ({ save, getVersion }) => {
  const version = await getVersion("limits");
  expect((await save("colour", { accentColour: "#000005" })).status).toBe(200);
  expect((await save("limits", { ...LIMITS, version })).status).toBe(200);
});

test("a stale staff page cannot remove a member who has since become an owner", async ({
  save,
  signIn,
  db,
}) => {
  const { id } = (await signIn({ role: "support" })).user;
  const version = calculateVersion("support");
  await save("role", { id, role: "owner", version });
  expect((await save("role", { id, role: "customer", version })).status).toBe(409);
  expect(await db.user.findUnique({ where: { id } })).toMatchObject({ role: "owner" });
});

test.runIf(isPostgresServer)(
  "one owner remains when two remove each other concurrently",
  async ({ signIn, db }) => {
    await db.user.updateMany({ data: { role: "customer" } });
    const [one, other] = [await signIn({ role: "owner" }), await signIn({ role: "owner" })];
    const remove = (client, { user }) =>
      client.post("/api/staff/settings/role", {
        id: user.id,
        role: "customer",
        version: calculateVersion("owner"),
      });
    await Promise.all([remove(one, other), remove(other, one)]);
    const owners = await db.user.findMany({ where: { role: "owner" } });
    expect(owners).toHaveLength(1);
    const last = owners[0].id === one.user.id ? one : other;
    expect((await remove(last, last)).json.error.message).toContain("must always be an owner");
  },
);
