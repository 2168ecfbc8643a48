import { expect } from "vitest";
import { PAGE_SIZE } from "@/lib/platform/db/pagination";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { createRuntimeClient, getResultCode } from "@/tests/support/runtime-client";
import { createTestUser } from "@/tests/support/sign-up";
import { createSiteTest } from "@/tests/support/site-fixtures";
import { setupRemoteShop } from "./fixtures";

const CASES_API_PATH = "/api/staff/cases";
const DECISION = { outcome: "happened", note: "Called the warehouse.", version: 1 };

const test = createSiteTest()
  .extend("support", ({ signIn }) => signIn({ name: "Ada Desk", role: "support" }))
  /** Opens a case from this process, on the site's database. */
  .extend("createCase", async ({ db }) => {
    const { app, deliver, getLatestCase } = await setupRemoteShop({ db, clock: { now: Date.now } });
    return async (userFields) => {
      const user = createRuntimeClient(app.runtime, await createTestUser(db, userFields));
      await deliver("reply_lost", user);
      const { id, reference } = await getLatestCase();
      return {
        id,
        reference,
        user,
        path: `${CASES_API_PATH}/${id}`,
        read: () => db.case.findUnique({ where: { id } }),
      };
    };
  })
  .extend("list", ({ support }) => async (query) => {
    const { status, json } = await support.request(
      `${CASES_API_PATH}?${new URLSearchParams(query)}`,
    );
    expect(status).toBe(200);
    return { ...json, ids: json.cases.map(({ id }) => id) };
  });

test("only support and the owner can use the case routes", async ({
  createCase,
  visitor,
  signIn,
}) => {
  const { path, read } = await createCase();
  const before = await read();
  for (const [client, status] of [
    [visitor, 401],
    [await signIn(), 403],
  ]) {
    expect((await client.request(CASES_API_PATH)).status).toBe(status);
    for (const action of ["check", "resolve", "reopen", "notes", "assign"]) {
      expect((await client.post(`${path}/${action}`, DECISION)).status).toBe(status);
    }
  }
  expect(await read()).toEqual(before);
  const owner = await signIn({ role: "owner" });
  expect((await owner.post(`${path}/resolve`, DECISION)).status).toBe(200);
});

test("resolving moves a case out of the queue, and reopening puts it first", async ({
  createCase,
  support,
  list,
}) => {
  await createCase();
  const { id, reference, path, user } = await createCase();
  expect((await list({ q: reference })).cases).toMatchObject([
    { id, reference, tool: "deliver", state: "open", version: 1 },
  ]);
  expect((await support.post(`${path}/check`)).json.case.state).toBe("open");

  const { json } = await support.post(`${path}/resolve`, DECISION);
  expect(json.case).toMatchObject({ state: "happened", version: 2, settledBy: "Ada Desk" });
  expect(json.case).toHaveProperty("lastFinding");
  expect(getResultCode(await user.current())).toBe("completed");
  expect((await list()).ids).not.toContain(id);
  expect((await list({ state: "settled" })).ids[0]).toBe(id);

  await support.post(`${path}/reopen`, { note: "Wrong customer.", version: 2 });
  expect((await list()).ids[0]).toBe(id);
  expect((await list({ urgency: "reopened" })).ids).toEqual([id]);
});

test.for([
  ["no note", { note: undefined }, 400],
  ["a blank note", { note: " \n" }, 400],
  ["a note that cannot be stored", { note: "a\u0000b" }, 400],
  ["no version", { version: undefined }, 400],
  ["another outcome", { outcome: "maybe" }, 400],
  ["an old version", { version: 0 }, 409],
])("a decision with %s changes nothing", async ([, change, status], { createCase, support }) => {
  const { path, read } = await createCase();
  const before = await read();
  expect((await support.post(`${path}/resolve`, { ...DECISION, ...change })).status).toBe(status);
  expect(await read()).toEqual(before);
});

test("a decision during a send is a conflict", async ({ createCase, support, db }) => {
  const { id, path, read } = await createCase();
  await db.case.update({ where: { id }, data: { sendingUntil: new Date(Date.now() + MINUTE_MS) } });
  const { status, text } = await support.post(`${path}/resolve`, DECISION);
  expect([status, text]).toEqual([409, expect.stringContaining("SEND_IN_FLIGHT")]);
  expect((await read()).state).toBe("open");
});

test.for(["missing", "a%00b"])("the case %s is not found", async (id, { support }) => {
  expect((await support.post(`${CASES_API_PATH}/${id}/check`)).status).toBe(404);
  expect((await support.post(`${CASES_API_PATH}/${id}/resolve`, DECISION)).status).toBe(404);
});

test("a form's decision leads back to the case", async ({ createCase, support }) => {
  const { id, path, read } = await createCase();
  const fields = { ...DECISION, version: "1", result: "" };
  const { status, location } = await support.submit(`${path}/resolve`, fields);
  expect([status, location]).toEqual([303, expect.stringContaining(`/staff/cases/${id}`)]);
  expect((await read()).state).toBe("happened");
});

test("a case is assigned only to staff, and filtered by its owner", async ({
  createCase,
  support,
  list,
}) => {
  const { id, path, user } = await createCase();
  expect((await support.post(`${path}/assign`, { assigneeId: user.actor.id })).status).toBe(400);
  expect((await list({ assignee: "nobody" })).ids).toContain(id);

  await support.post(`${path}/assign`, { assigneeId: support.user.id });
  expect((await list({ assignee: "me" })).cases).toMatchObject([{ id, assignee: "Ada Desk" }]);
  expect((await list({ assignee: "nobody" })).ids).not.toContain(id);
});

test("search is plain text, in any case", async ({ createCase, list }) => {
  const { id, reference } = await createCase({ name: "Zed 100% Quill", email: "zq@example.com" });
  for (const q of ["quill", "%", "ZQ@example", reference.toLowerCase()]) {
    expect((await list({ q })).ids).toEqual([id]);
  }
  expect((await list({ q: "Z_d" })).ids).toEqual([]);
});

test.for(["page=0", "state=lost", "q=a%00b"])(
  "the filter %s is refused",
  async (query, { support }) => {
    expect((await support.request(`${CASES_API_PATH}?${query}`)).status).toBe(400);
  },
);

test("the queue is paged, oldest first", async ({ createCase, list }) => {
  const ids = [];
  while (ids.length <= PAGE_SIZE) ids.push((await createCase({ name: "Paige" })).id);
  expect(await list({ q: "Paige" })).toMatchObject({ ids: ids.slice(0, -1), nextPage: 2 });
  expect(await list({ q: "Paige", page: 2 })).toMatchObject({ ids: ids.slice(-1), nextPage: null });
});
