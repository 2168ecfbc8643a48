import { expect } from "vitest";
import { DAY_MS } from "@/lib/shared/time/units";
import { isPostgresServer } from "@/tests/support/database";
import {
  createRuntimeClient,
  getOptionLabels,
  getResultCode,
  stripResultMetadata,
} from "@/tests/support/runtime-client";
import { createTestUser } from "@/tests/support/sign-up";
import { RECEIPT } from "./fake-remote-system";
import { APPLE_INPUT, DOOR_CODE, test, UNCERTAIN } from "./fixtures";

test("sends nothing before approval, and then the request that was previewed", async ({
  setupShop,
}) => {
  const { user, shop, system } = await setupShop();
  const preview = await user.invoke("deliver", APPLE_INPUT);
  expect(system.sends).toEqual([]);

  shop.price = 99;
  expect(await user.confirm(preview)).toMatchObject({ status: "completed", data: RECEIPT.data });
  expect(system.sends).toMatchObject([{ request: { fruit: "Apple", price: 3 } }]);
});

test.for([
  ["accepted", "completed"],
  ["refused", "TOOL_REJECTED"],
  ["unreachable", "TOOL_UNREACHABLE"],
  ["reply_lost", UNCERTAIN],
])(
  "a send that was %s gives %s, and the same a day later",
  async ([scenario, outcome], { setupShop, clock, db }) => {
    const { deliver, startRuntime, system } = await setupShop();
    const { preview, result } = await deliver(scenario);
    expect(getResultCode(result)).toBe(outcome);

    clock.advance(DAY_MS);
    expect(stripResultMetadata(await startRuntime().otherDevice.confirm(preview))).toEqual(
      stripResultMetadata(result),
    );
    expect(system.sends).toHaveLength(1);
    expect(await db.case.count()).toBe(outcome === UNCERTAIN ? 1 : 0);
  },
);

test.runIf(isPostgresServer)(
  "concurrent confirms on two servers send once",
  async ({ setupShop }) => {
    const { user, startRuntime, system } = await setupShop();
    const preview = await user.invoke("deliver", APPLE_INPUT);
    const clicks = [user, startRuntime().user, user, startRuntime().user].map((each) =>
      each.confirm(preview),
    );
    expect((await Promise.all(clicks)).map(getResultCode)).toEqual(Array(4).fill("completed"));
    expect(system.sends).toHaveLength(1);
  },
);

test("a repeat that finds the write in flight waits for its answer", async ({ setupShop }) => {
  const { user, startBlockedDelivery, system } = await setupShop();
  const { preview, result, release } = await startBlockedDelivery("accepted");
  const repeat = user.confirm(preview);
  expect(getResultCode(await user.current())).toBe(UNCERTAIN);
  expect(getResultCode(await user.invoke("hours"))).toBe("completed");

  release();
  expect(stripResultMetadata(await repeat)).toEqual(stripResultMetadata(await result));
  expect(system.sends).toHaveLength(1);
});

test("someone else's confirm is stale, and learns of no case", async ({ setupShop, db }) => {
  const { app, deliver } = await setupShop();
  const { preview } = await deliver("reply_lost");
  const result = await createRuntimeClient(app.runtime, await createTestUser(db)).confirm(preview);
  expect(getResultCode(result)).toBe("CONFIRMATION_STALE");
  expect(result.error.details).toBeUndefined();
});

test("a failure with refresh gives the same new choices to a double click", async ({
  setupShop,
}) => {
  const { user, shop, system, startBlockedDelivery } = await setupShop();
  const { preview, result, release } = await startBlockedDelivery("sold_out");
  const repeat = user.confirm(preview);
  shop.stock = ["Pear", "Plum"];
  release();

  const offer = await result;
  expect(getOptionLabels(offer)).toEqual(["Pear", "Plum"]);
  expect(stripResultMetadata(await repeat)).toEqual(stripResultMetadata(offer));
  system.scenario = "accepted";
  expect(getResultCode(await user.confirm(await user.choose(offer, "Plum")))).toBe("completed");
  expect(system.sends.map(({ request }) => request.fruit)).toEqual(["Apple", "Plum"]);
});

test("keeps the request encrypted, and only while it may be needed", async ({ setupShop, db }) => {
  const { deliver } = await setupShop();
  await deliver("accepted");
  expect((await db.execution.findFirst()).encryptedRequest).toBeNull();

  await deliver("reply_lost");
  const { encryptedRequest } = await db.execution.findFirst({ where: { state: "unknown" } });
  const tables = [db.execution, db.case, db.caseEvent, db.job, db.runtimeSession];
  const rows = await Promise.all(tables.map((table) => table.findMany()));
  expect(JSON.stringify(rows) + Buffer.from(encryptedRequest, "base64")).not.toContain(DOOR_CODE);
});

test("a transport that throws leaves the outcome unknown", async ({ setupShop }) => {
  const { deliver, system, getLatestCase } = await setupShop();
  system.transport.send = () => Promise.reject(new Error(DOOR_CODE));
  expect(getResultCode((await deliver("accepted")).result)).toBe(UNCERTAIN);
  expect((await getLatestCase()).cause).not.toContain(DOOR_CODE);
});
