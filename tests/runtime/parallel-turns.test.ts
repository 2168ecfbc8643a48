import { expect } from "vitest";
import { connectDatabase } from "@/lib/platform/db/client";
import { isPostgresServer } from "@/tests/support/database";
import { createRuntimeClient, getResultCode, stripResultMetadata } from "../support/runtime-client";
import { withNewSession } from "../support/sign-up";
import { APPLE_ORDER_INPUT, test as base } from "./fixtures";

/** Two runtimes that share nothing but the database. */
const test = base.extend("startTwoRuntimes", ({ database, startRuntime }, { onCleanup }) => {
  const db = connectDatabase(database.url, 10);
  onCleanup(() => db.$disconnect());
  return (options = {}) => [startRuntime(options), startRuntime({ ...options, db })];
});

const runConcurrentTurns = (count, startTwoRuntimes, turn) =>
  Promise.all(Array.from({ length: count }, (_, index) => turn(startTwoRuntimes[index % 2])));

test.runIf(isPostgresServer)(
  "ten concurrent confirms write once, and all get that result",
  async ({ startTwoRuntimes, listOrders }) => {
    const pair = startTwoRuntimes();
    const preview = await pair[0].invoke("order", APPLE_ORDER_INPUT);
    const results = await runConcurrentTurns(10, pair, (user) => user.confirm(preview));
    expect(getResultCode(results[0])).toBe("completed");
    expect(results.map(stripResultMetadata)).toEqual(
      Array(10).fill(stripResultMetadata(results[0])),
    );
    expect(await listOrders()).toHaveLength(1);
  },
);

test.runIf(isPostgresServer)(
  "ten confirms of a failed write all get the same choices",
  async ({ startTwoRuntimes, shop }) => {
    const pair = startTwoRuntimes();
    const preview = await pair[0].invoke("order", APPLE_ORDER_INPUT);
    shop.stock = ["Pear"];
    const results = await runConcurrentTurns(10, pair, (user) => user.confirm(preview));
    expect(getResultCode(results[0])).toBe("needs_selection");
    expect(results.map(stripResultMetadata)).toEqual(
      Array(10).fill(stripResultMetadata(results[0])),
    );
  },
);

test.runIf(isPostgresServer)(
  "parallel turns cannot exceed the message quota",
  async ({ startTwoRuntimes }) => {
    const pair = startTwoRuntimes({ limits: { messagesPerWindow: 12 } });
    const outcomes = (await runConcurrentTurns(20, pair, (user) => user.invoke("hours"))).map(
      getResultCode,
    );
    expect(outcomes.sort()).toEqual([
      ...Array(8).fill("RATE_LIMITED"),
      ...Array(12).fill("completed"),
    ]);
  },
);

test.runIf(isPostgresServer)(
  "of two concurrent selections from one list, one succeeds",
  async ({ startTwoRuntimes }) => {
    const [one, other] = startTwoRuntimes();
    const offer = await one.invoke("order", { town: "York" });
    const results = await Promise.all([one.choose(offer, "Apple"), other.choose(offer, "Pear")]);
    expect(results.map(getResultCode).sort()).toEqual([
      "INPUT_SELECTION_STALE",
      "needs_confirmation",
    ]);
    expect(results.map(stripResultMetadata)).toContainEqual(
      stripResultMetadata(await one.current()),
    );
  },
);

test.runIf(isPostgresServer)(
  "a confirm that races a cancel reports what really happened",
  async ({ startTwoRuntimes, listOrders }) => {
    const [one, other] = startTwoRuntimes();
    let completed = 0;
    for (let round = 0; round < 10; round++) {
      const preview = await one.invoke("order", APPLE_ORDER_INPUT);
      const [result] = await Promise.all([one.confirm(preview), other.cancel()]);
      if (getResultCode(result) === "completed") completed += 1;
      else expect(getResultCode(result)).toBe("CONFIRMATION_STALE");
    }
    expect(await listOrders()).toHaveLength(completed);
  },
);

test.runIf(isPostgresServer)(
  "writes with one lock key are serialized, and all succeed",
  async ({ startTwoRuntimes, shop, listOrders }) => {
    const pair = startTwoRuntimes();
    const approvals = await runConcurrentTurns(6, pair, async ({ runtime, actor }) => {
      const device = createRuntimeClient(runtime, withNewSession(actor));
      const preview = await device.invoke("order", APPLE_ORDER_INPUT);
      return () => device.confirm(preview);
    });
    const steps = [];
    shop.duringWrite = async () => {
      steps.push("in");
      await new Promise((resolve) => setImmediate(resolve));
      steps.push("out");
    };
    await Promise.all(approvals.map((approve) => approve()));
    expect(steps).toEqual(Array(6).fill(["in", "out"]).flat());
    expect(await listOrders()).toHaveLength(6);
  },
);
