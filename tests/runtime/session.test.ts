import { describe, expect } from "vitest";
import { z } from "zod";
import { createUserActor } from "@/lib/platform/auth/create-actor";
import { MINUTE_MS, SECOND_MS } from "@/lib/shared/time/units";
import { createRuntimeClient, getOptionLabels, getResultCode } from "../support/runtime-client";
import { createTestUser } from "../support/sign-up";
import { APPLE_ORDER_INPUT, branchDependency, test } from "./fixtures";

describe("expiry", () => {
  const limits = { sessionTtlMs: MINUTE_MS };

  test("a choice on an expired session can be retried with its input", async ({
    startRuntime,
    clock,
  }) => {
    const user = startRuntime({ limits });
    const offer = await user.invoke("order", { town: "Leeds" });
    clock.advance(MINUTE_MS);
    expect(getResultCode(await user.current())).toBe("SESSION_EXPIRED");
    expect((await user.choose(offer, "North")).error).toMatchObject({
      code: "SESSION_EXPIRED",
      details: { retry: { tool: "order", arguments: { town: "Leeds" } } },
    });
  });

  test("a confirmation on an expired session never writes", async ({
    startRuntime,
    clock,
    listOrders,
  }) => {
    const user = startRuntime({ limits });
    const preview = await user.invoke("order", APPLE_ORDER_INPUT);
    clock.advance(MINUTE_MS);
    expect(getResultCode(await user.confirm(preview))).toBe("SESSION_EXPIRED");
    expect(getResultCode(await user.confirm(preview))).toBe("CONFIRMATION_STALE");
    expect(await listOrders()).toEqual([]);
  });

  test("an invocation on an expired session starts afresh", async ({ startRuntime, clock }) => {
    const user = startRuntime({ limits });
    await user.invoke("order", APPLE_ORDER_INPUT);
    clock.advance(MINUTE_MS);
    expect(getOptionLabels(await user.invoke("order", { town: "Leeds" }))).toEqual([
      "North",
      "South",
    ]);
  });

  test("a turn extends a session, and a view does not", async ({ startRuntime, clock }) => {
    const user = startRuntime({ limits });
    const branches = await user.invoke("order", { town: "Leeds" });
    clock.advance(40 * SECOND_MS);
    await user.choose(branches, "North");
    clock.advance(40 * SECOND_MS);
    expect(getResultCode(await user.current())).toBe("needs_selection");
    clock.advance(40 * SECOND_MS);
    expect(getResultCode(await user.current())).toBe("SESSION_EXPIRED");
  });
});

describe("identity", () => {
  test("another runtime with the same tools continues a flow", async ({ startRuntime }) => {
    const preview = await startRuntime().invoke("order", APPLE_ORDER_INPUT);
    expect(getResultCode(await startRuntime().confirm(preview))).toBe("completed");
  });

  test("changed tools end a flow, but not a receipt", async ({
    startRuntime,
    shop,
    listOrders,
  }) => {
    const before = startRuntime();
    const done = await before.invoke("order", APPLE_ORDER_INPUT);
    await before.confirm(done);
    const pending = await before.invoke("order", APPLE_ORDER_INPUT);

    const after = startRuntime({ tools: { order: { ...shop.tools.order, identity: "changed" } } });
    expect(getResultCode(await after.confirm(pending))).toBe("SESSION_EXPIRED");
    expect(getResultCode(await after.confirm(done))).toBe("completed");
    expect(await listOrders()).toHaveLength(1);
  });

  test("another user sees nothing of a session with the same id", async ({
    user,
    db,
    listOrders,
  }) => {
    const preview = await user.invoke("order", APPLE_ORDER_INPUT);
    const other = createUserActor({
      ...(await createTestUser(db)),
      sessionId: user.actor.sessionId,
    });
    const otherUser = createRuntimeClient(user.runtime, other);
    expect(await otherUser.current()).toMatchObject({ status: "completed", data: null });
    expect(getResultCode(await otherUser.confirm(preview))).toBe("CONFIRMATION_STALE");
    expect(await listOrders()).toEqual([]);
  });
});

describe("quotas", () => {
  test("turns over the limit wait for the next window", async ({
    startRuntime,
    clock,
    listOrders,
  }) => {
    const user = startRuntime({ limits: { messagesPerWindow: 1 } });
    const preview = await user.invoke("order", APPLE_ORDER_INPUT);
    clock.advance(15 * SECOND_MS);
    expect((await user.confirm(preview)).error).toMatchObject({
      code: "RATE_LIMITED",
      details: { limit: "messages", retryAfterMs: 45 * SECOND_MS },
    });
    expect(await listOrders()).toEqual([]);
    clock.advance(45 * SECOND_MS);
    expect(getResultCode(await user.confirm(preview))).toBe("completed");
  });

  test("a repeat over the limit is not told that nothing was written", async ({ startRuntime }) => {
    const user = startRuntime({ limits: { messagesPerWindow: 2 } });
    const preview = await user.invoke("order", APPLE_ORDER_INPUT);
    await user.confirm(preview);
    expect(getResultCode(await user.confirm(preview))).toBe("completed");
  });

  test("tool calls over the limit do not run, and the flow stays", async ({
    startRuntime,
    shop,
    clock,
  }) => {
    const user = startRuntime({ limits: { toolCallsPerWindow: 1 } });
    const branches = await user.invoke("order", { town: "Leeds" });
    expect((await user.choose(branches, "North")).error.details.limit).toBe("tool_calls");
    expect(shop.reads).toEqual(["branches"]);
    clock.advance(MINUTE_MS);
    expect(getOptionLabels(await user.choose(branches, "North"))).toEqual(["Apple", "Pear"]);
  });

  test("neither cancel nor a new window lifts the session's total", async ({
    startRuntime,
    clock,
  }) => {
    const user = startRuntime({ limits: { messagesPerSession: 2 } });
    await user.invoke("hours");
    await user.cancel();
    clock.advance(MINUTE_MS);
    expect(getResultCode(await user.invoke("hours"))).toBe("RATE_SESSION_LIMIT");
  });

  test("a turn stops at its limit of steps", async ({ startRuntime, shop }) => {
    const user = startRuntime({ limits: { maxSteps: 1 } });
    expect(getResultCode(await user.invoke("order", APPLE_ORDER_INPUT))).toBe("DEPENDENCY_LIMIT");
    expect(shop.reads).toEqual(["branches"]);
  });

  test("a read that depends on itself is refused at start-up", ({ startRuntime, shop }) => {
    const dependencies = [{ ...branchDependency, tool: "loop", supplies: {} }];
    const loop = shop.read("loop", { town: z.string() }, () => null, { dependencies });
    expect(() => startRuntime({ tools: { loop } })).toThrow("loop -> loop");
  });

  test("reads that lead to each other stop at the limit of steps", async ({
    startRuntime,
    shop,
  }) => {
    const navigatesTo = { tool: "branches", arguments: ({ input }) => input };
    const branches = { ...shop.tools.branches, chooser: branchDependency.chooser, navigatesTo };
    const result = await startRuntime({ tools: { branches } }).invoke("branches", { town: "York" });
    expect(getResultCode(result)).toBe("DEPENDENCY_LIMIT");
  });
});
