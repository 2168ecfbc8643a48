import { describe, expect } from "vitest";
import { createRuntimeClient, getOptionLabels, getResultCode } from "../support/runtime-client";
import { withNewSession } from "../support/sign-up";
import { branchDependency, fruitDependency, REFERENCE_TTL_MS, test as base } from "./fixtures";

const PEAR_ORDER_INPUT = { town: "Leeds", fruit: "Pear" };

const test = base
  .extend("setupShop", ({ startRuntime, shop }) => ({ when = "missing", navigatesTo } = {}) => {
    const branches = {
      ...shop.tools.branches,
      chooser: branchDependency.chooser,
      publishes: [{ name: "branch", ttlMs: REFERENCE_TTL_MS, value: (item) => item.token }],
      navigatesTo,
    };
    const order = {
      ...shop.tools.order,
      consumes: { "/branch_token": "branch" },
      dependencies: [{ ...branchDependency, when }, fruitDependency],
    };
    return startRuntime({ tools: { branches, order } });
  })
  /** Has chosen the South branch from its own list. */
  .extend("userWithReference", async ({ setupShop }) => {
    const user = setupShop();
    await user.choose(await user.invoke("branches", { town: "Leeds" }), "South");
    return user;
  });

describe("a published reference", () => {
  test("replaces a dependency that runs only when missing", async ({ userWithReference, shop }) => {
    shop.reads = [];
    expect(
      (await userWithReference.invoke("order", PEAR_ORDER_INPUT)).confirmation.preview.branch,
    ).toBe("South");
    expect(shop.reads).toEqual(["fruit"]);
  });

  test("does not replace one that always runs", async ({ setupShop }) => {
    const user = setupShop({ when: "always" });
    await user.choose(await user.invoke("branches", { town: "Leeds" }), "South");
    expect(getOptionLabels(await user.invoke("order", PEAR_ORDER_INPUT))).toEqual([
      "North",
      "South",
    ]);
  });

  test("also comes from a choice made for a dependency", async ({ setupShop }) => {
    const user = setupShop();
    await user.confirm(await user.choose(await user.invoke("order", PEAR_ORDER_INPUT), "North"));
    expect((await user.invoke("order", PEAR_ORDER_INPUT)).confirmation.preview.branch).toBe(
      "North",
    );
  });

  test("expires together with the previews that use it", async ({
    userWithReference,
    clock,
    listOrders,
  }) => {
    const preview = await userWithReference.invoke("order", PEAR_ORDER_INPUT);
    clock.advance(REFERENCE_TTL_MS);
    expect(getResultCode(await userWithReference.confirm(preview))).toBe("CONFIRMATION_STALE");
    expect(getOptionLabels(await userWithReference.invoke("order", PEAR_ORDER_INPUT))).toEqual([
      "North",
      "South",
    ]);
    expect(await listOrders()).toEqual([]);
  });

  test("is cleared by cancel", async ({ userWithReference }) => {
    await userWithReference.cancel();
    expect(getOptionLabels(await userWithReference.invoke("order", PEAR_ORDER_INPUT))).toEqual([
      "North",
      "South",
    ]);
  });

  test("belongs to one session", async ({ userWithReference }) => {
    const otherSession = createRuntimeClient(
      userWithReference.runtime,
      withNewSession(userWithReference.actor),
    );
    expect(getOptionLabels(await otherSession.invoke("order", PEAR_ORDER_INPUT))).toEqual([
      "North",
      "South",
    ]);
  });
});

describe("a choice from a read's own list", () => {
  const navigatesTo = {
    tool: "order",
    arguments: ({ input }, item) => ({ town: input.town, fruit: "Pear", branch: item.name }),
  };

  test("ends the flow without navigatesTo", async ({ userWithReference }) => {
    expect(await userWithReference.current()).toMatchObject({ data: { chosen: "South" } });
  });

  test("starts the next tool, which still needs approval", async ({ setupShop, listOrders }) => {
    const user = setupShop({ navigatesTo });
    const preview = await user.choose(await user.invoke("branches", { town: "Leeds" }), "South");
    expect(preview.tool.id).toBe("order");
    expect(await listOrders()).toEqual([]);
    await user.confirm(preview);
    expect(await listOrders()).toEqual([{ branch: "South", fruit: "Pear", total: 3 }]);
  });

  test("is retried from the first tool after it has expired", async ({ setupShop, clock }) => {
    const user = setupShop({ navigatesTo });
    const preview = await user.choose(await user.invoke("branches", { town: "Leeds" }), "South");
    clock.advance(REFERENCE_TTL_MS);
    const { error } = await user.confirm(preview);
    expect(error.details.retry).toEqual({ tool: "branches", arguments: { town: "Leeds" } });
  });
});
