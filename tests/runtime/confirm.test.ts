import { describe, expect } from "vitest";
import { createErrorWithReason } from "@/lib/runtime/errors";
import { DAY_MS } from "@/lib/shared/time/units";
import {
  createRuntimeClient,
  getOptionLabels,
  getResultCode,
  stripResultMetadata,
} from "../support/runtime-client";
import { createTestUser, withNewSession } from "../support/sign-up";
import { APPLE_ORDER_INPUT, CONFIRMATION_TTL_MS, test } from "./fixtures";

test("what is written is what was previewed", async ({ user, shop, listOrders }) => {
  const preview = await user.invoke("order", APPLE_ORDER_INPUT);
  shop.price = 100;
  await user.confirm(preview);
  expect(await listOrders()).toEqual([preview.confirmation.preview]);
});

test("the journal gains a row at approval, and not before", async ({ user, db }) => {
  const preview = await user.invoke("order", APPLE_ORDER_INPUT);
  expect(await db.execution.count()).toBe(0);
  await user.confirm(preview);
  expect(await db.execution.findMany()).toMatchObject([
    {
      approvalKey: preview.confirmation.id,
      toolId: "order",
      actor: `user:${user.actor.id}`,
      preview: preview.confirmation.preview,
      state: "happened",
    },
  ]);
});

test("a write that throws leaves nothing, and can be confirmed again", async ({
  user,
  shop,
  db,
  listOrders,
}) => {
  const preview = await user.invoke("order", APPLE_ORDER_INPUT);
  shop.duringWrite = () => Promise.reject(new Error("A bug"));
  await expect(user.confirm(preview)).rejects.toThrow("A bug");
  expect(await listOrders()).toEqual([]);
  expect(await db.execution.count()).toBe(0);

  shop.duringWrite = () => undefined;
  expect(getResultCode(await user.confirm(preview))).toBe("completed");
});

describe("a repeat", () => {
  test("gets the first result a day later, on any device", async ({ user, clock, listOrders }) => {
    const preview = await user.invoke("order", APPLE_ORDER_INPUT);
    const first = stripResultMetadata(await user.confirm(preview));
    await user.cancel();
    clock.advance(DAY_MS);
    const otherSession = createRuntimeClient(user.runtime, withNewSession(user.actor));
    expect(stripResultMetadata(await user.confirm(preview))).toEqual(first);
    expect(stripResultMetadata(await otherSession.confirm(preview))).toEqual(first);
    expect(await listOrders()).toHaveLength(1);
  });

  test("leaves a newer flow pending", async ({ user, listOrders }) => {
    const first = await user.invoke("order", APPLE_ORDER_INPUT);
    await user.confirm(first);
    const second = await user.invoke("order", { town: "York", fruit: "Pear" });
    expect((await user.confirm(first)).data.fruit).toBe("Apple");
    expect((await user.confirm(second)).data.fruit).toBe("Pear");
    expect(await listOrders()).toHaveLength(2);
  });

  test("by anyone else gets the same error as an unknown id", async ({ user, db, listOrders }) => {
    const otherUser = createRuntimeClient(user.runtime, await createTestUser(db));
    const unknownIdResult = stripResultMetadata(
      await otherUser.send("confirm", { confirmationId: "made-up" }),
    );
    expect(unknownIdResult.error.code).toBe("CONFIRMATION_STALE");

    const preview = await user.invoke("order", APPLE_ORDER_INPUT);
    expect(stripResultMetadata(await otherUser.confirm(preview))).toEqual(unknownIdResult);
    expect(await listOrders()).toEqual([]);
    await user.confirm(preview);
    expect(stripResultMetadata(await otherUser.confirm(preview))).toEqual(unknownIdResult);
  });
});

describe("a stale confirmation", () => {
  test("does not cancel the flow that replaced it", async ({ user, listOrders }) => {
    const old = await user.invoke("order", APPLE_ORDER_INPUT);
    const newer = await user.invoke("order", { town: "York", fruit: "Pear" });
    expect(getResultCode(await user.confirm(old))).toBe("CONFIRMATION_STALE");
    await user.confirm(newer);
    expect(await listOrders()).toMatchObject([{ fruit: "Pear" }]);
  });

  test("offers the same input again after it has expired", async ({ user, clock, listOrders }) => {
    const preview = await user.invoke("order", APPLE_ORDER_INPUT);
    clock.advance(CONFIRMATION_TTL_MS);
    expect((await user.confirm(preview)).error).toMatchObject({
      code: "CONFIRMATION_STALE",
      details: { retry: { tool: "order", arguments: APPLE_ORDER_INPUT } },
    });
    expect(await listOrders()).toEqual([]);
  });

  test("is the result of confirming with a selection id", async ({ user, listOrders }) => {
    const { selection } = await user.invoke("order", { town: "York" });
    const result = await user.send("confirm", { confirmationId: selection.id });
    expect(getResultCode(result)).toBe("CONFIRMATION_STALE");
    expect(await listOrders()).toEqual([]);
  });
});

describe("a failed write", () => {
  test("is rolled back, and even one item left is offered", async ({ user, shop, listOrders }) => {
    const preview = await user.invoke("order", APPLE_ORDER_INPUT);
    shop.stock = ["Pear"];
    const fresh = await user.confirm(preview);
    expect(getOptionLabels(fresh)).toEqual(["Pear"]);
    expect(fresh.message).toContain("Sold out.");
    expect(await listOrders()).toEqual([]);

    await user.confirm(await user.choose(fresh, "Pear"));
    expect(await listOrders()).toMatchObject([{ fruit: "Pear" }]);
  });

  test("still fails when it is repeated", async ({ user, shop, listOrders }) => {
    const preview = await user.invoke("order", APPLE_ORDER_INPUT);
    shop.stock = ["Pear"];
    const fresh = await user.confirm(preview);
    shop.stock = ["Apple", "Pear"];
    expect(stripResultMetadata(await user.confirm(preview))).toEqual(stripResultMetadata(fresh));
    await user.cancel();
    expect(getResultCode(await user.confirm(preview))).toBe("TOOL_REJECTED");
    expect(await listOrders()).toEqual([]);
  });

  test("asks for other input when nothing is left", async ({ user, shop }) => {
    const preview = await user.invoke("order", APPLE_ORDER_INPUT);
    shop.stock = [];
    expect(await user.confirm(preview)).toMatchObject({ missing: ["/town"] });
  });

  test("ends the flow when it names no dependency to refresh", async ({
    startRuntime,
    shop,
    db,
  }) => {
    const apply = async () => ({
      ok: false,
      error: createErrorWithReason("TOOL_REJECTED", "Closed."),
    });
    const user = startRuntime({ tools: { order: { ...shop.tools.order, apply } } });
    const failure = await user.confirm(await user.invoke("order", APPLE_ORDER_INPUT));
    expect(getResultCode(failure)).toBe("TOOL_REJECTED");
    expect(stripResultMetadata(await user.current())).toEqual(stripResultMetadata(failure));
    expect(await db.execution.findMany()).toMatchObject([{ state: "did_not_happen" }]);
  });
});
