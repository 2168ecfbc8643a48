// A minimal set of tools that exercises the whole runtime without any feature.
import { z } from "zod";
import { defineEvent, emitEvent } from "@/lib/platform/events/domain-event";
import { createErrorWithReason } from "@/lib/runtime/errors";
import { defineLocalWriteTool, defineReadTool } from "@/lib/runtime/tools/define-tool";
import { createToolCatalog } from "@/lib/runtime/tools/tool-catalog";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { createTestApp, test as base } from "../support/fixtures";
import { createRuntimeClient } from "../support/runtime-client";
import { createTestUser } from "../support/sign-up";

export const BRANCH_TTL_MS = 20 * MINUTE_MS;
export const FRUIT_TTL_MS = 8 * MINUTE_MS;
export const CONFIRMATION_TTL_MS = 5 * MINUTE_MS;
export const REFERENCE_TTL_MS = 3 * MINUTE_MS;

/** The prefix of every server-only id, none of which may reach a client. */
export const TOKEN_PREFIX = "token-";

const createListResult = (names) => ({
  ok: true,
  data: names.map((name) => ({ name, token: TOKEN_PREFIX + name })),
});

const createChoiceProvider = (question, preference) => ({
  question,
  choices: (items) => items.map((item) => ({ label: item.name, item })),
  matches: (item, input) => input[preference] && input[preference] === item.name,
});

export const branchDependency = {
  tool: "branches",
  when: "always",
  arguments: ({ input }) => ({ town: input.town }),
  asks: ["/town"],
  chooser: createChoiceProvider("Which branch?", "branch"),
  supplies: { "/branch_token": (item) => item.token },
  ttlMs: BRANCH_TTL_MS,
};

export const fruitDependency = {
  tool: "fruit",
  when: "always",
  arguments: ({ input }) => ({ at: input.branch_token }),
  asks: ["/town"],
  chooser: createChoiceProvider("Which fruit?", "fruit"),
  supplies: { "/fruit_token": (item) => item.token },
  ttlMs: FRUIT_TTL_MS,
};

export function createShop() {
  const shop = {
    towns: { Leeds: ["North", "South"], York: ["Minster"], Hull: [] },
    stock: ["Apple", "Pear"],
    price: 3,
    /** The reads that have run, in order. */
    reads: [],
    /** Runs inside an order's transaction, after its row is written. */
    duringWrite: () => undefined,
  };

  const read = (id, input, run, overrides = {}) => ({
    ...defineReadTool({
      id,
      title: id,
      description: id,
      input: z.strictObject(input),
      async run(args) {
        shop.reads.push(id);
        return run(args);
      },
    }),
    ...overrides,
  });

  const tools = {
    branches: read("branches", { town: z.string() }, ({ town }) =>
      town in shop.towns
        ? createListResult(shop.towns[town])
        : { ok: false, error: createErrorWithReason("TOOL_REJECTED", "No such town.") },
    ),
    fruit: read("fruit", { at: z.string() }, () => createListResult(shop.stock)),
    hours: read("hours", {}, () => ({ ok: true, data: { opens: "09:00" } })),
    order: defineOrderTool(shop),
  };
  return Object.assign(shop, { tools, read, chooser: createChoiceProvider });
}

const orderPlaced = defineEvent(
  "order.placed",
  z.object({ branch: z.string(), total: z.number() }),
);

/** An order is stored as a domain event, so that it shares the runtime's transaction. */
function defineOrderTool(shop) {
  return defineLocalWriteTool({
    id: "order",
    title: "Order",
    description: "Order fruit.",
    input: z.strictObject({
      town: z.string(),
      count: z.int().min(1).default(1),
      branch: z.string().optional(),
      fruit: z.string().optional(),
      branch_token: z.string(),
      fruit_token: z.string(),
    }),
    dependencies: [branchDependency, fruitDependency],
    async freeze({ branch_token, fruit_token, count }, { actor }) {
      const [branch, fruit] = [branch_token, fruit_token].map((id) =>
        id.slice(TOKEN_PREFIX.length),
      );
      const preview = { branch, fruit, total: count * shop.price };
      return { ok: true, preview, request: { ...preview, fruit_token }, lockKey: actor.id };
    },
    async apply({ branch, fruit, total }, context) {
      await emitEvent(context, orderPlaced, { subject: fruit, payload: { branch, total } });
      await shop.duringWrite();
      if (shop.stock.includes(fruit)) return { ok: true, data: { fruit, total } };
      return {
        ok: false,
        error: createErrorWithReason("TOOL_REJECTED", "Sold out."),
        refresh: "fruit",
      };
    },
  });
}

/** With these, `order` goes straight to its preview. */
export const APPLE_ORDER_INPUT = { town: "York", fruit: "Apple" };

export const test = base
  .extend("shop", () => createShop())
  .extend("actor", ({ db }) => createTestUser(db))
  /** Starts a runtime, with `tools` added to the shop's or put in their place. */
  .extend(
    "startRuntime",
    ({ db, clock, shop, actor }) =>
      ({ tools, limits, ...overrides } = {}) => {
        const catalog = createToolCatalog(Object.values({ ...shop.tools, ...tools }), limits);
        const { runtime } = createTestApp({ db, clock: clock.now, catalog, ...overrides });
        return { runtime, ...createRuntimeClient(runtime, actor) };
      },
  )
  .extend("user", ({ startRuntime }) => startRuntime())
  .extend("listOrders", ({ db }) => async () => {
    const entries = await db.domainEvent.findMany({ orderBy: { id: "asc" } });
    return entries.map(({ subject, payload }) => ({ fruit: subject, ...payload }));
  });
