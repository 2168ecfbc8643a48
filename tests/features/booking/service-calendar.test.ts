import { expect } from "vitest";
import { CLIENT_RATE_LIMITS } from "@/lib/platform/auth/sign-in/sign-in-limits";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { createWorkingDayGenerator } from "@/tests/support/working-days";
import { createOwnerTest, getInvalidField, readFormVersion } from "../settings/owner-site";

const test = createOwnerTest().extend("service", ({ db }) =>
  db.service.findFirstOrThrow({ where: { name: "Check-up" }, include: { providers: true } }),
);

function listSlotStarts({ text }: { text: string }) {
  const buttons = text.match(/<button[^>]* name="start"[^>]*>/g) ?? [];
  return buttons.map((button) => /value="(.+?)"/.exec(button)![1]);
}

function getFrameAncestors({ headers }: { headers: Headers }) {
  return /frame-ancestors ([^;]+)/.exec(headers.get("content-security-policy")!)?.[1];
}

test("a visitor sees free times, and nothing of a booked one", async ({
  visitor,
  signIn,
  service,
}) => {
  const date = createWorkingDayGenerator()();
  const provider = service.providers[0].id;
  const path = `/services/${service.id}?date=${date}&provider=${provider}`;
  const startsBefore = listSlotStarts(await visitor.open(path));
  expect(startsBefore).toHaveLength(16);

  const customer = await signIn({ name: "Quentin Ashby" });
  await customer.confirm(
    await customer.invoke("book", { service: service.id, provider, date, time: "09:00" }),
  );
  const page = await visitor.open(path);
  expect(listSlotStarts(page)).toEqual(startsBefore.slice(1));
  expect(page.text).not.toContain("Ashby");
});

test("the calendar opens on the first free day, months ahead, and ignores an invalid query", async ({
  visitor,
  db,
  service,
}) => {
  const { id } = await db.service.create({
    data: {
      name: "Surgery",
      durationMinutes: 30,
      priceMinor: 0,
      noticeMinutes: 70 * 24 * 60,
      horizonDays: 120,
      stepMinutes: 30,
      changeCutoffMinutes: 0,
      providers: { connect: { id: service.providers[0].id } },
    },
  });
  const starts = listSlotStarts(await visitor.open(`/services/${id}`));
  expect(starts.length).toBeGreaterThan(0);
  const page = await visitor.open(`/services/${id}?date=2027-02-30&month=13&provider=x&person=x`);
  expect(listSlotStarts(page).at(-1)).toBe(starts.at(-1));
});

test("only the embed can be framed, and only by the listed origins", async ({
  visitor,
  owner,
  db,
  service,
}) => {
  const saveOrigins = async (embedOrigins: string) =>
    owner.post("/api/staff/settings/embed", {
      embedOrigins,
      version: await readFormVersion(owner, "settings/embed", "embed"),
    });
  for (const entry of ["*", "https://*.example.com", "https://a.example;sandbox", "a.example/book"])
    expect(getInvalidField(await saveOrigins(`b.example\n${entry}`))).toBe("embedOrigins");
  expect((await readSettings(db)).embedOrigins).toEqual([]);
  expect(getFrameAncestors(await visitor.open("/embed"))).toBe("'none'");

  await saveOrigins("WWW.Example.com/\r\nhttp://localhost:8080, https://www.example.com");
  for (const path of ["/embed", `/embed/${service.id}`]) {
    const page = await owner.open(path);
    expect(getFrameAncestors(page)).toBe("https://www.example.com http://localhost:8080");
    expect(page.headers.get("x-frame-options")).toBeNull();
    expect(page.headers.getSetCookie()).toEqual([]);
    expect(page.text).not.toContain(owner.user.email);
    expect(page.text).not.toContain('method="post"');
  }
  for (const path of [
    "/",
    `/services/${service.id}`,
    "/book",
    "/step",
    "/embed/a/b",
    "/api/logo",
  ]) {
    const page = await owner.open(path);
    expect([getFrameAncestors(page), page.headers.get("x-frame-options")], path).toEqual([
      "'none'",
      "DENY",
    ]);
  }
});

test("a provider's photo is validated, shown and removed", async ({ owner, visitor, service }) => {
  const providerId = service.providers[0].id;
  const photoPath = `/api/providers/${providerId}/photo`;
  const readVersion = () => readFormVersion(owner, `settings/providers/${providerId}`, "photo");
  const uploadPhoto = async (bytes: Buffer<ArrayBuffer>) => {
    const body = new FormData();
    body.set("version", (await readVersion())!);
    body.set("photo", new Blob([bytes]), "photo.png");
    return owner.request(`/api/staff/providers/${providerId}/photo`, { method: "POST", body });
  };
  expect(getInvalidField(await uploadPhoto(Buffer.from("<svg/>")))).toBe("photo");
  expect((await visitor.request(photoPath)).status).toBe(404);

  await uploadPhoto(Buffer.from("89504e470d0a1a0a", "hex"));
  expect((await visitor.request(photoPath)).headers.get("content-type")).toBe("image/png");
  const { text } = await visitor.open(`/services/${service.id}`);
  expect(text).toContain(photoPath);
  expect(text).toContain(service.providers[0].bio);

  await owner.post("/api/staff/settings/remove-photo", {
    providerId,
    version: await readVersion(),
  });
  expect((await visitor.request(photoPath)).status).toBe(404);
  expect((await visitor.open(`/services/${service.id}`)).text).not.toContain(photoPath);
});

test("past the rate limit a visitor gets a plain page, and a customer the calendar", async ({
  visitor,
  signIn,
  db,
  service,
}) => {
  const path = `/services/${service.id}`;
  const where = { key: { startsWith: "calendar-by-client" } };
  await visitor.open(path);
  await db.rateLimit.updateMany({ where, data: { count: CLIENT_RATE_LIMITS.calendar } });
  for (const page of [await visitor.open(path), await visitor.open(`/embed/${service.id}`)]) {
    expect([page.status, listSlotStarts(page)]).toEqual([429, []]);
    expect(page.text).toContain("Please try again shortly");
  }
  expect(listSlotStarts(await (await signIn()).open(path))).not.toEqual([]);
  await db.rateLimit.deleteMany({ where });
});
