import { describe, expect } from "vitest";
import { z } from "zod";
import { MAX_SELECTION_OPTIONS } from "@/lib/runtime/flow/selection-step";
import { createToolCatalog } from "@/lib/runtime/tools/tool-catalog";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { getOptionLabels, getResultCode } from "../support/runtime-client";
import {
  BRANCH_TTL_MS,
  branchDependency,
  FRUIT_TTL_MS,
  fruitDependency,
  test,
  TOKEN_PREFIX,
} from "./fixtures";

test("each link of a chain is read once, however many turns it takes", async ({ user, shop }) => {
  const branches = await user.invoke("order", { town: "Leeds" });
  expect(shop.reads).toEqual(["branches"]);
  await user.confirm(await user.choose(await user.choose(branches, "North"), "Pear"));
  expect(shop.reads).toEqual(["branches", "fruit"]);
});

test("a dependency's own dependency is resolved first", async ({ startRuntime, shop }) => {
  const input = { town: z.string(), branch_token: z.string() };
  const shelf = shop.read("shelf", input, (args) => ({ ok: true, data: args.branch_token }), {
    dependencies: [branchDependency],
  });
  const needsShelf = {
    ...branchDependency,
    tool: "shelf",
    chooser: undefined,
    supplies: { "/shelf": (output) => output },
  };
  const echo = (args) => ({ ok: true, data: args });
  const label = shop.read("label", { town: z.string(), shelf: z.string() }, echo, {
    dependencies: [needsShelf],
  });
  const user = startRuntime({ tools: { shelf, label } });

  const result = await user.choose(await user.invoke("label", { town: "Leeds" }), "South");
  expect(result.data).toEqual({ town: "Leeds", shelf: `${TOKEN_PREFIX}South` });
  expect(shop.reads).toEqual(["branches", "shelf", "label"]);
});

test("an invalid value from a dependency is an output schema violation", async ({
  startRuntime,
  shop,
}) => {
  const broken = { ...fruitDependency, supplies: { "/fruit_token": () => 7 } };
  const order = { ...shop.tools.order, dependencies: [branchDependency, broken] };
  const user = startRuntime({ tools: { order } });
  const result = await user.invoke("order", { town: "York", fruit: "Pear" });
  expect(getResultCode(result)).toBe("TOOL_OUTPUT_SCHEMA_VIOLATION");
});

test("a catalog refuses a missing dependency, one that writes, and a shared id", ({ shop }) => {
  const { order, hours } = shop.tools;
  const needsOrder = { ...hours, dependencies: [{ ...branchDependency, tool: "order" }] };
  expect(() => createToolCatalog([order])).toThrow('There is no tool "branches"');
  expect(() => createToolCatalog([needsOrder, order])).toThrow('"order" writes');
  expect(() => createToolCatalog([hours, hours])).toThrow("share an id");
});

describe("choosing", () => {
  test("the only item is taken without asking", async ({ user }) => {
    expect(getOptionLabels(await user.invoke("order", { town: "York" }))).toEqual([
      "Apple",
      "Pear",
    ]);
  });

  test("the only item is offered if another was asked for", async ({ user }) => {
    const offer = await user.invoke("order", { town: "York", branch: "North" });
    expect(getOptionLabels(offer)).toEqual(["Minster"]);
    expect(offer.message).toContain("What you asked for isn't available.");
  });

  test("one exact match among several is taken", async ({ user }) => {
    const preview = await user.invoke("order", { town: "Leeds", branch: "South", fruit: "Pear" });
    expect(preview.confirmation.preview).toMatchObject({ branch: "South", fruit: "Pear" });
  });

  test("no items asks for other input", async ({ user }) => {
    const result = await user.invoke("order", { town: "Hull" });
    expect(result).toMatchObject({ status: "needs_input", missing: ["/town"] });
  });

  test("a list over the limit is truncated with a message", async ({ user, shop }) => {
    shop.stock = Array.from({ length: MAX_SELECTION_OPTIONS + 1 }, (_, index) => `Apple ${index}`);
    const offer = await user.invoke("order", { town: "York" });
    expect(getOptionLabels(offer)).toHaveLength(MAX_SELECTION_OPTIONS);
    expect(offer.message).toContain(
      `first ${MAX_SELECTION_OPTIONS} of ${MAX_SELECTION_OPTIONS + 1}`,
    );
  });

  test("an old list or a made-up option leaves the current one usable", async ({ user }) => {
    const old = await user.invoke("order", { town: "Leeds" });
    const fruit = await user.choose(old, "North");
    const unknownIdResult = { selectionId: fruit.selection.id, choice: `${TOKEN_PREFIX}Apple` };
    expect(getResultCode(await user.choose(old, "South"))).toBe("INPUT_SELECTION_STALE");
    expect(getResultCode(await user.send("select", unknownIdResult))).toBe("INPUT_SELECTION_STALE");
    expect((await user.choose(fruit, "Apple")).confirmation.preview.branch).toBe("North");
  });
});

describe("lifetimes", () => {
  test("an expired choice offers fresh ones in one step", async ({ user, shop, clock }) => {
    const input = { town: "York", count: 4 };
    const offer = await user.invoke("order", input);
    clock.advance(FRUIT_TTL_MS);
    shop.stock = ["Plum", "Quince"];
    expect(getResultCode(await user.current())).toBe("INPUT_SELECTION_STALE");

    const { error } = await user.choose(offer, "Apple");
    expect(error.code).toBe("INPUT_SELECTION_STALE");
    expect(error.details.retry).toEqual({ tool: "order", arguments: input });
    expect(getOptionLabels(await user.send("invoke", error.details.retry))).toEqual([
      "Plum",
      "Quince",
    ]);
  });

  test("a selection expires with the selection that it depends on", async ({ user, clock }) => {
    const branches = await user.invoke("order", { town: "Leeds" });
    clock.advance(BRANCH_TTL_MS - MINUTE_MS);
    const fruit = await user.choose(branches, "North");
    expect(fruit.selection.expiresAt).toBe(branches.selection.expiresAt);
  });

  test("a confirmation never outlives its data", async ({ user, clock, listOrders }) => {
    const fruit = await user.invoke("order", { town: "York" });
    clock.advance(FRUIT_TTL_MS - MINUTE_MS);
    const preview = await user.choose(fruit, "Apple");
    expect(preview.confirmation.expiresAt).toBe(fruit.selection.expiresAt);

    clock.advance(MINUTE_MS);
    expect(getResultCode(await user.confirm(preview))).toBe("CONFIRMATION_STALE");
    expect(await listOrders()).toEqual([]);
  });
});
