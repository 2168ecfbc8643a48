import { request } from "node:http";
import { expect } from "vitest";
import { buildWorkbook, VALID_ACCOUNTS_CSV } from "../features/imports/fixtures";
import { createSiteTest, isClusterMode } from "../support/site-fixtures";

const PATH = "/api/staff/imports/accounts";

const test = createSiteTest().extend("send", async ({ signIn }) => {
  const owner = await signIn({ role: "owner" });
  const send = (query, body, headers = {}) =>
    owner.request(PATH + query, { method: "POST", body, headers });
  return Object.assign(send, { cookies: owner.cookies });
});

test("the body is the file, whatever its content type says", async ({ send, db }) => {
  const expected = { status: 200, json: { rows: 3, totalMinor: 1300_00, errors: [] } };
  for (const type of ["text/csv", "application/x-www-form-urlencoded", "application/json"])
    expect(await send("?preview=1", VALID_ACCOUNTS_CSV, { "content-type": type })).toMatchObject(
      expected,
    );
  const form = new FormData();
  form.set("file", new Blob([VALID_ACCOUNTS_CSV]), "a.csv");
  expect(await send("?preview=1", form)).toMatchObject(expected);
  const sheet = buildWorkbook(VALID_ACCOUNTS_CSV.split("\n").map((line) => line.split(",")));
  expect(await send("?preview=1", sheet)).toMatchObject(expected);
  expect(await db.import.count()).toBe(0);
});

test("each error has its status", async ({ send }) => {
  const bad = await send("", VALID_ACCOUNTS_CSV.replace("80.50", "lots"));
  expect(bad).toMatchObject({ status: 422, json: { rows: 3, errors: [{ row: 3 }] } });
  expect((await send("?asOf=soon", VALID_ACCOUNTS_CSV)).status).toBe(400);
  expect((await send("?asOf=2199-01-01", VALID_ACCOUNTS_CSV)).status).toBe(409);
});

test("an open question is a 422 that names its option", async ({ send, db }) => {
  const file = 'Account,Name,ZIP,Balance\n5000,Pat Doe,02134,"1,234"';
  expect(await send("?preview=1", file)).toMatchObject({
    status: 200,
    json: { questions: [{ option: "decimal" }] },
  });
  expect(await send("", file)).toMatchObject({
    status: 422,
    json: { error: { code: "ROWS_REFUSED", fields: [{ field: "decimal" }] } },
  });
  expect(await db.import.count()).toBe(0);
});

test.runIf(isClusterMode)("on Vercel, a file over its limit is rejected", async ({ send }) => {
  const { status, json } = await send("", "x".repeat(5 * 1024 * 1024));
  expect([status, json.error.message]).toEqual([413, "The file is over the limit of 4.5 MB."]);
});

test("a large file is imported to its last row", async ({ send, db }) => {
  // Over the 10 MB at which Next may cut a body short or, on Vercel, near the limit.
  const [remarksChars, overMb] = isClusterMode ? [800, 4] : [2_000, 10];
  const rows = Array.from(
    { length: 5_500 },
    (_, index) => `${10_000 + index},Pat Doe,02134,1.01,${"x".repeat(remarksChars)}`,
  );
  const file = ["Account,Name,ZIP,Balance,Remarks", ...rows].join("\n");
  expect(file.length).toBeGreaterThan(overMb * 1024 * 1024);
  expect(await send("", file)).toMatchObject({ status: 200, json: { rows: 5_500 } });
  const { _sum: sum } = await db.account.aggregate({ _sum: { balanceMinor: true } });
  expect(sum.balanceMinor).toBe(5_500 * 1_01);
});

test("a file over the limit is rejected before it is sent", async ({ send, site }) => {
  const cookie = [...send.cookies].map((pair) => pair.join("=")).join("; ");
  const headers = { cookie, "content-length": 100 * 1024 * 1024 + 1 };
  const sending = request(site.url + PATH, { method: "POST", headers });
  sending.write("account");
  const response = await new Promise((resolve, reject) =>
    sending.on("response", resolve).on("error", reject),
  );
  sending.destroy();
  expect(response.statusCode).toBe(413);
});
