import { expect } from "vitest";
import { getChangeToken } from "@/lib/platform/events/change-token";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { createOwnerTest, getInvalidField } from "@/tests/features/settings/owner-site";
import { waitUntil } from "@/tests/support/wait-until";

const test = createOwnerTest();

const BUSINESS = {
  name: "Elm Clinic",
  timeZone: "America/New_York",
  country: "US",
  currency: "USD",
};

/** Literals that survive minification: of the shell, React Aria, SWR, Lucide and the stylesheet. */
const WORKSPACE_MARKERS = [
  "/api/staff/live",
  "data-react-aria",
  "revalidateOnFocus",
  "lucide",
  ".workspace",
];

async function listWorkspaceMarkers(client, path: string) {
  const { text } = await client.open(path);
  const assetPaths = new Set(text.match(/\/_next\/static\/[^"\\]+\.(js|css)/g));
  expect(assetPaths.size).toBeGreaterThan(0);
  const assets = await Promise.all([...assetPaths].map((assetPath) => client.request(assetPath)));
  return WORKSPACE_MARKERS.filter((marker) => assets.some((asset) => asset.text.includes(marker)));
}

function listSidebarPaths({ text }) {
  const navigation = /<nav aria-label="Main".*?<\/nav>/s.exec(text)[0];
  return [...navigation.matchAll(/<a href="(.+?)"/g)].map(([, path]) => path);
}

test("customer pages load none of the workspace's scripts or styles", async ({ owner }) => {
  expect(await listWorkspaceMarkers(owner, "/staff/calendar")).toEqual(WORKSPACE_MARKERS);
  for (const path of ["/", "/appointments", "/billing", "/chat", "/profile", "/embed", "/missing"])
    expect(await listWorkspaceMarkers(owner, path), path).toEqual([]);
});

test("each role lands on its schedule, and has only the links that it can open", async ({
  owner,
  signIn,
}) => {
  const [support, provider] = [
    await signIn({ role: "support" }),
    await signIn({ role: "provider" }),
  ];
  expect((await support.request("/staff")).location).toBe("/staff/calendar");
  expect((await provider.request("/staff")).location).toBe("/staff/my-schedule");
  expect((await support.request("/staff?q=lee")).location).toBe("/staff/inbox?q=lee");
  expect(listSidebarPaths(await provider.open("/staff/my-schedule"))).toEqual([
    "/staff/my-schedule",
  ]);
  expect(listSidebarPaths(await owner.open("/staff/search"))).toEqual([
    ...listSidebarPaths(await support.open("/staff/search")),
    "/staff/settings",
  ]);
});

test("a poll counts the inbox after a change or a window step, and is not logged", async ({
  owner,
  signIn,
  save,
  db,
  site,
}) => {
  const poll = async (token: string, client = owner) =>
    (await client.request(`/api/staff/live?token=${token}`)).json;
  const oldToken = await getChangeToken({ db, now: Date.now() - MINUTE_MS });
  const { token, ...periodic } = await poll(oldToken);
  expect(periodic).toEqual({ hasChanged: false, inboxCount: 0 });
  const idle = await poll(token);
  // The window can advance between two polls.
  expect("inboxCount" in idle).toBe(idle.token !== token);
  await save("holiday", { date: "2099-01-03", name: "Founding day" });
  expect(await poll(idle.token)).toMatchObject({ hasChanged: true, inboxCount: 0 });
  expect(await poll(token, await signIn({ role: "provider" }))).not.toHaveProperty("inboxCount");
  expect(await poll("x")).toHaveProperty("error");
  expect(JSON.stringify(site.logs())).toContain("/api/staff/settings/holiday");
  expect(JSON.stringify(site.logs())).not.toContain("/api/staff/live");
});

test("a poll with an expired session is a 401", async ({ signIn, db }) => {
  const client = await signIn({ role: "support" });
  await db.session.updateMany({
    where: { userId: client.user.id },
    data: { expires: new Date(Date.now() - MINUTE_MS) },
  });
  expect((await client.request("/api/staff/live?token=1-1")).status).toBe(401);
});

test("the customer noun names the sidebar's link, and is kept if a request omits it", async ({
  owner,
  save,
  db,
}) => {
  await save("business", { ...BUSINESS, customerNoun: "client" });
  expect((await owner.open("/staff/search")).text).toContain("Clients");
  expect((await save("business", BUSINESS)).status).toBe(200);
  expect(getInvalidField(await save("business", { ...BUSINESS, customerNoun: "guest" }))).toBe(
    "customerNoun",
  );
  expect((await readSettings(db)).customerNoun).toBe("client");
});

test("a holiday or a date override in the past is rejected", async ({ save, db }) => {
  const { id: providerId } = await db.provider.findFirstOrThrow();
  const date = "2020-12-25";
  expect(getInvalidField(await save("holiday", { date, name: "Christmas" }))).toBe("date");
  expect(getInvalidField(await save("override", { providerId, date, hours: "9am-12pm" }))).toBe(
    "date",
  );
  expect(await db.holiday.count({ where: { date } })).toBe(0);
  expect(await db.dateOverride.count({ where: { date } })).toBe(0);
});

test("Remove opens a confirmation, which changes nothing until it is submitted", async ({
  owner,
  signIn,
  db,
}) => {
  const { id } = (await signIn({ role: "support", name: "Sam Rivera" })).user;
  const path = `/staff/settings/staff/${id}/remove`;
  const getRole = async () => (await db.user.findUniqueOrThrow({ where: { id } })).role;
  expect((await owner.open("/staff/settings/staff")).text).toContain(`href="${path}"`);
  const { text } = await owner.open(path);
  expect(text).toContain("become unassigned");
  expect(await getRole()).toBe("support");
  const fields = [...text.matchAll(/type="hidden" name="(\w+)" value="(.*?)"/g)];
  await owner.submit(
    "/api/staff/settings/role",
    Object.fromEntries(fields.map((match) => match.slice(1))),
    path,
  );
  expect(await getRole()).toBe("customer");
});

test("an undelivered invitation shows on the staff page", async ({ owner, save, db }) => {
  await save("invite", { email: "new@example.com", role: "support" });
  const { id: subject } = await db.user.findUniqueOrThrow({ where: { email: "new@example.com" } });
  await waitUntil("the invitation's job", () =>
    db.job.findFirst({ where: { subject, state: "done" } }),
  );
  expect((await owner.open("/staff/settings/staff")).text).not.toContain("was not delivered");
  await db.job.updateMany({ where: { subject }, data: { state: "failed", lastError: "550" } });
  expect((await owner.open("/staff/settings/staff")).text).toContain("was not delivered");
});
