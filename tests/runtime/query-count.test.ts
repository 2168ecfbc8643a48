import { expect } from "vitest";
import { connectDatabase } from "@/lib/platform/db/client";
import { startDatabaseProxy } from "../support/database-proxy";
import { APPLE_ORDER_INPUT, test as base } from "./fixtures";

const test = base.extend("queryCounter", async ({ database, startRuntime }, { onCleanup }) => {
  const proxy = await startDatabaseProxy(database.url);
  const db = connectDatabase(proxy.url, 1);
  onCleanup(() => db.$disconnect().finally(proxy.stop));
  // A new connection runs a setup query, which is not part of a turn.
  await db.$queryRaw`SELECT 1`;
  const listStatementVerbs = async (work) =>
    (await proxy.recordStatements(work)).map((sql) => sql.split(" ")[0]);
  return { user: startRuntime({ db }), listStatementVerbs };
});

test("a turn that runs no tool costs one read and one write", async ({ queryCounter }) => {
  const { user, listStatementVerbs } = queryCounter;
  // The write is one INSERT, inside a WITH so that a timeline can depend on it.
  const oneOfEach = ["SELECT", "WITH"];
  expect(await listStatementVerbs(() => user.invoke("order"))).toEqual(oneOfEach);
  expect(await listStatementVerbs(() => user.invoke("unknown"))).toEqual(oneOfEach);
  expect(await listStatementVerbs(() => user.cancel())).toEqual(oneOfEach);

  const preview = await user.invoke("order", APPLE_ORDER_INPUT);
  await user.confirm(preview);
  expect(await listStatementVerbs(() => user.confirm(preview))).toEqual(oneOfEach);
});

test("viewing a session costs one read", async ({ queryCounter: { user, listStatementVerbs } }) => {
  await user.invoke("order", APPLE_ORDER_INPUT);
  expect(await listStatementVerbs(() => user.current())).toEqual(["SELECT"]);
});
