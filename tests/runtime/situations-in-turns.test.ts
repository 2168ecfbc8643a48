import { expect } from "vitest";
import { createErrorWithReason } from "@/lib/runtime/errors";
import { applyDeferredToolEffects } from "@/lib/runtime/situations/apply-tool-effects";
import { createToolCatalog } from "@/lib/runtime/tools/tool-catalog";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { RECEIPT } from "../features/cases/fake-remote-system";
import { setupRemoteShop } from "../features/cases/fixtures";
import { getResultCode } from "../support/runtime-client";
import { APPLE_ORDER_INPUT, test as base } from "./fixtures";

const NOT_AVAILABLE_CODE = "TOOL_NOT_AVAILABLE";
const SALE_SITUATION = { name: "sale", who: "code", tools: { add: ["order"], hide: [] } };
const START_SALE_ACTIONS = { situation: "sale" };

const test = base
  .extend("customer", ({ shop, startRuntime }) => {
    const error = createErrorWithReason("TOOL_REJECTED", "No.");
    const tools = [
      shop.read("open", {}, () => ({
        ok: true,
        data: { open: true },
        actions: START_SALE_ACTIONS,
      })),
      shop.read("fail", {}, () => ({ ok: false, error, actions: START_SALE_ACTIONS })),
    ];
    return startRuntime({
      catalog: createToolCatalog([...Object.values(shop.tools), ...tools], {}, [SALE_SITUATION]),
    });
  })
  .extend("listEvents", ({ db }) => async () => {
    const events = await db.sessionEvent.findMany({ orderBy: { id: "asc" } });
    return events.map(({ kind, name, text }) => `${kind} ${name}, ${text}`);
  });

test("a tool is refused until a result starts its situation", async ({ customer, listEvents }) => {
  expect(getResultCode(await customer.invoke("order", APPLE_ORDER_INPUT))).toBe(NOT_AVAILABLE_CODE);
  expect(JSON.stringify(await customer.invoke("open"))).not.toMatch(/actions|sale/);
  await customer.invoke("open");
  await customer.cancel();
  expect(await customer.complete("order", APPLE_ORDER_INPUT)).toMatchObject({ fruit: "Apple" });
  expect(await listEvents()).toEqual(["started sale, by tool open"]);
});

test("an error's actions are ignored", async ({ customer, listEvents }) => {
  await customer.invoke("fail");
  expect(getResultCode(await customer.invoke("order", APPLE_ORDER_INPUT))).toBe(NOT_AVAILABLE_CODE);
  expect(await listEvents()).toEqual([]);
});

test("tool access is checked again at confirm", async ({ customer, db, clock, listOrders }) => {
  await customer.invoke("open");
  const preview = await customer.invoke("order", APPLE_ORDER_INPUT);
  const source = { sessionId: customer.actor.sessionId, toolId: "deliver" };
  const outcome = { ...RECEIPT, actions: { resolve_situation: "sale" } };
  await db.$transaction((tx) =>
    applyDeferredToolEffects(tx, [SALE_SITUATION], source, outcome, clock.now()),
  );
  expect(getResultCode(await customer.confirm(preview))).toBe(NOT_AVAILABLE_CODE);
  expect(await listOrders()).toEqual([]);
});

test("situations end with their session", async ({ customer, clock }) => {
  await customer.invoke("open");
  clock.advance(30 * MINUTE_MS);
  expect(getResultCode(await customer.invoke("order", APPLE_ORDER_INPUT))).toBe(NOT_AVAILABLE_CODE);
});

/** A remote shop whose results resolve and start `sale`, so that applying one twice adds events. */
async function setupSituationRestartShop(db, clock) {
  const harness = await setupRemoteShop({ db, clock }, { canLookUp: true });
  const { transport } = harness.system;
  const actions = { ...START_SALE_ACTIONS, resolve_situation: "sale" };
  for (const call of ["send", "lookUp"]) {
    const original = transport[call];
    transport[call] = async (...args) => {
      const answer = await original(...args);
      return answer.output ? { ...answer, output: { ...answer.output, actions } } : answer;
    };
  }
  const catalog = createToolCatalog([...harness.app.catalog.tools.values()], {}, [SALE_SITUATION]);
  return { ...harness, ...harness.startRuntime({ catalog }) };
}

test.for(["accepted", "reply_lost"])(
  "a remote write's actions are applied once: %s",
  async (scenario, { db, clock, listEvents }) => {
    const { deliver, user, advanceAndRunJobs } = await setupSituationRestartShop(db, clock);
    const { preview } = await deliver(scenario, user);
    await advanceAndRunJobs(MINUTE_MS);
    expect(getResultCode(await user.confirm(preview))).toBe("completed");
    await advanceAndRunJobs(MINUTE_MS);
    expect(await listEvents()).toEqual([
      "refused_to_resolve sale, by tool deliver: it is not active",
      "started sale, by tool deliver",
    ]);
  },
);

test("a late reply after a check has settled the write applies nothing more", async ({
  db,
  clock,
  listEvents,
}) => {
  const { deliver, user, advanceAndRunJobs, system } = await setupSituationRestartShop(db, clock);
  const { reached, release } = system.hold("send");
  const delivered = deliver("accepted", user);
  await reached;
  await advanceAndRunJobs(MINUTE_MS);
  await advanceAndRunJobs(MINUTE_MS);
  const settled = await listEvents();
  release();
  expect(getResultCode((await delivered).result)).toBe("completed");
  expect(settled).toHaveLength(2);
  expect(await listEvents()).toEqual(settled);
});
