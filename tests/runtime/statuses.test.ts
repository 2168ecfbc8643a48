import { describe, expect } from "vitest";
import { createRuntimeError, RUNTIME_ERROR_CODES } from "@/lib/runtime/errors";
import { getOptionLabels, getResultCode, stripResultMetadata } from "../support/runtime-client";
import {
  APPLE_ORDER_INPUT,
  BRANCH_TTL_MS,
  CONFIRMATION_TTL_MS,
  test,
  TOKEN_PREFIX,
} from "./fixtures";

test("a read completes with its data, in the version 2 envelope", async ({ user }) => {
  expect(await user.invoke("hours")).toEqual({
    version: "2",
    requestId: expect.any(String),
    sessionId: user.actor.sessionId,
    status: "completed",
    tool: { id: "hours" },
    data: { opens: "09:00" },
    meta: { durationMs: expect.any(Number), toolCalls: 1, modelCalls: 0 },
  });
});

test("a write goes through input, choices and approval", async ({ user, clock, listOrders }) => {
  expect(await user.invoke("order")).toMatchObject({ status: "needs_input", missing: ["/town"] });

  const branches = await user.invoke("order", { town: "Leeds", count: 2 });
  expect(getOptionLabels(branches)).toEqual(["North", "South"]);
  expect(branches.selection.expiresAt).toBe(clock.now() + BRANCH_TTL_MS);

  const preview = await user.choose(await user.choose(branches, "South"), "Pear");
  expect(preview.confirmation).toEqual({
    id: expect.any(String),
    expiresAt: clock.now() + CONFIRMATION_TTL_MS,
    preview: { branch: "South", fruit: "Pear", total: 6 },
  });
  expect(await listOrders()).toEqual([]);

  expect((await user.confirm(preview)).data).toEqual({ fruit: "Pear", total: 6 });
  expect(await listOrders()).toEqual([{ branch: "South", fruit: "Pear", total: 6 }]);
});

test("no result shows a dependency's own ids", async ({ user }) => {
  const branches = await user.invoke("order", { town: "Leeds" });
  const fruit = await user.choose(branches, "North");
  const preview = await user.choose(fruit, "Apple");
  const results = [branches, fruit, preview, await user.current(), await user.confirm(preview)];
  expect(JSON.stringify(results)).not.toContain(TOKEN_PREFIX);
});

test("every error says whether anything was written", () => {
  const codesWithoutWriteStatus = RUNTIME_ERROR_CODES.filter(
    (code) =>
      !/Nothing was booked or charged|whether this went/.test(createRuntimeError(code).message),
  );
  expect(codesWithoutWriteStatus).toEqual([]);
});

describe("input is checked before any read", () => {
  test("a missing input is asked for", async ({ user, shop }) => {
    expect(getResultCode(await user.invoke("order", { count: 2 }))).toBe("needs_input");
    expect(shop.reads).toEqual([]);
  });

  test.for([
    ["a value out of range", { town: "York", count: 0 }, "/count"],
    ["a bad value beside a missing one", { count: "two" }, "/count"],
    ["a null", { town: null }, "/town"],
    ["an unknown input", { town: "York", colour: "red" }, "/colour"],
    ["an input that a dependency owns", { town: "York", fruit_token: "x" }, "/fruit_token"],
    ["a null in such an input", { town: "York", branch_token: null }, "/branch_token"],
  ])("%s is refused and the pending flow stays", async ([, input, pointer], { user, shop }) => {
    const pending = await user.invoke("order", APPLE_ORDER_INPUT);
    shop.reads = [];
    expect((await user.invoke("order", input)).error).toMatchObject({
      code: "INPUT_SCHEMA_VIOLATION",
      details: { problems: [{ pointer }] },
    });
    expect(shop.reads).toEqual([]);
    expect(stripResultMetadata(await user.current())).toEqual(stripResultMetadata(pending));
  });
});

describe("the pending flow", () => {
  test.for([
    ["an unknown tool", "constructor", {}, "TOOL_NOT_FOUND"],
    ["a read that fails", "branches", { town: "Atlantis" }, "TOOL_REJECTED"],
    ["a dependency that fails", "order", { town: "Atlantis" }, "TOOL_REJECTED"],
  ])("outlives %s", async ([, tool, input, code], { user }) => {
    const preview = await user.invoke("order", APPLE_ORDER_INPUT);
    expect(getResultCode(await user.invoke(tool, input))).toBe(code);
    expect((await user.runtime.view(user.actor)).interimReply.error.code).toBe(code);
    expect(getResultCode(await user.confirm(preview))).toBe("completed");
  });

  test("is replaced by a new invocation", async ({ user, listOrders }) => {
    const preview = await user.invoke("order", APPLE_ORDER_INPUT);
    await user.invoke("hours");
    expect(getResultCode(await user.confirm(preview))).toBe("CONFIRMATION_STALE");
    expect(await listOrders()).toEqual([]);
  });

  test("is dropped by cancel, which undoes nothing", async ({ user, listOrders }) => {
    await user.complete("order", APPLE_ORDER_INPUT);
    const preview = await user.invoke("order", { town: "York", fruit: "Pear" });
    expect(getResultCode(await user.cancel())).toBe("completed");
    expect(getResultCode(await user.confirm(preview))).toBe("CONFIRMATION_STALE");
    expect(await listOrders()).toMatchObject([{ fruit: "Apple" }]);
  });
});

test("a view shows the prompt or else the last reply, and stores nothing", async ({ user, db }) => {
  expect(await user.current()).toMatchObject({ status: "completed", data: null });
  expect(await db.runtimeSession.count()).toBe(0);

  const preview = await user.invoke("order", APPLE_ORDER_INPUT);
  expect(stripResultMetadata(await user.current())).toEqual(stripResultMetadata(preview));

  const receipt = await user.confirm(preview);
  const stored = await db.runtimeSession.findMany();
  expect(stripResultMetadata(await user.current())).toEqual(stripResultMetadata(receipt));
  expect(await db.runtimeSession.findMany()).toEqual(stored);
});
