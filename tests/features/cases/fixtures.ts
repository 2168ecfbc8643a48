// The tools of tests/runtime, with deliveries written to a fake remote system.
import { z } from "zod";
import {
  checkCaseAsStaff,
  reopenCaseAsStaff,
  resolveCase,
} from "@/lib/features/cases/staff-commands";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { createToolCatalog } from "@/lib/runtime/tools/tool-catalog";
import { SECOND_MS } from "@/lib/shared/time/units";
import { CONFIRMATION_TTL_MS, createShop, fruitDependency } from "@/tests/runtime/fixtures";
import { createTestApp, test as base } from "@/tests/support/fixtures";
import { createRuntimeClient } from "@/tests/support/runtime-client";
import { createTestUser, withNewSession } from "@/tests/support/sign-up";
import { createFakeRemoteSystem } from "./fake-remote-system";

export const TIME_LIMIT_MS = 2 * SECOND_MS;
export const UNCERTAIN = "TOOL_EXECUTION_UNCERTAIN";

/** In every request, and in no preview. */
export const DOOR_CODE = "door-code-7391";

export const APPLE_INPUT = { fruit: "Apple" };

function defineDeliveryTool(shop, id, { confirms = true, ...reconcile }) {
  const input = { fruit: z.string().optional(), fruit_token: z.string() };
  const getLockKey = (actor) => `${actor.id}:${id}`;
  return {
    ...shop.read(id, input),
    kind: "remote_write",
    title: "Deliver fruit",
    dependencies: [{ ...fruitDependency, arguments: () => ({ at: "depot" }), asks: ["/fruit"] }],
    confirmationTtlMs: confirms ? CONFIRMATION_TTL_MS : null,
    getLockKey,
    async freeze({ input, picked, actor }) {
      const preview = { fruit: picked.fruit.name, price: shop.price };
      const delivery = { transport: "scripted", timeLimitMs: TIME_LIMIT_MS, redacted: preview };
      return {
        ok: true,
        preview,
        request: { ...preview, token: input.fruit_token, doorCode: DOOR_CODE },
        lockKey: getLockKey(actor),
        delivery: { ...delivery, canLookUp: false, ...reconcile },
      };
    },
  };
}

/** `settings` say how the `deliver` and `gift` tools confirm and reconcile. */
export async function setupRemoteShop({ db, clock, mailer = noopMailer }, settings = {}) {
  const shop = createShop();
  const system = createFakeRemoteSystem();
  const actor = await createTestUser(db);
  const staff = await createTestUser(db, { name: "Sam Support", role: "support" });
  const { fruit, hours } = shop.tools;
  const writes = ["deliver", "gift"].map((id) => defineDeliveryTool(shop, id, settings));

  /** Another server on the same database, or the same one after a restart. */
  function startRuntime({ tools = [fruit, hours, ...writes], limits, ...overrides } = {}) {
    const catalog = createToolCatalog(tools, limits);
    const transports = [system.transport];
    const app = createTestApp({ db, clock: clock.now, mailer, catalog, transports, ...overrides });
    return {
      app,
      user: createRuntimeClient(app.runtime, actor),
      otherDevice: createRuntimeClient(app.runtime, withNewSession(actor)),
      async advanceAndRunJobs(ms = 0) {
        clock.advance(ms);
        await runDueJobs(app.jobs);
      },
    };
  }

  const server = startRuntime();
  const { app } = server;
  const getLatestCase = () => db.case.findFirstOrThrow({ orderBy: { id: "desc" } });

  return {
    ...server,
    shop,
    system,
    staff,
    startRuntime,
    getLatestCase,
    /** Approves a delivery whose send follows `scenario`. */
    async deliver(scenario, user = server.user) {
      system.scenario = scenario;
      const preview = await user.invoke("deliver", APPLE_INPUT);
      return { preview, result: await user.confirm(preview) };
    },
    /** Approves a delivery, and returns while its reply is blocked. */
    async startBlockedDelivery(scenario) {
      system.scenario = scenario;
      const preview = await server.user.invoke("deliver", APPLE_INPUT);
      const { reached, release } = system.hold("send");
      const result = server.user.confirm(preview);
      await reached;
      return { preview, result, release };
    },
    check: async () => checkCaseAsStaff(app, staff, (await getLatestCase()).id),
    async resolve(outcome, { by = staff, ...overrides } = {}) {
      const { id, version } = await getLatestCase();
      return resolveCase(app, by, id, {
        outcome,
        note: "Called the warehouse.",
        version,
        ...overrides,
      });
    },
    async reopen(overrides = {}) {
      const { id, version } = await getLatestCase();
      return reopenCaseAsStaff(app, staff, id, {
        note: "The warehouse called back.",
        version,
        ...overrides,
      });
    },
    async listTimelineKinds() {
      const where = { caseId: (await getLatestCase()).id };
      return (await db.caseEvent.findMany({ where, orderBy: { id: "asc" } })).map((e) => e.kind);
    },
  };
}

const noopMailer = { addresses: async () => ({ portalUrl: "" }), send: async () => undefined };

export const test = base.extend(
  "setupShop",
  ({ db, clock }) =>
    (settings, mailer) =>
      setupRemoteShop({ db, clock, mailer }, settings),
);
