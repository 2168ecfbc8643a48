import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import type { Database } from "@/lib/platform/db/client";
import type { TurnResult } from "@/lib/runtime/turn/turn-result";
import type { startDatabaseProxy } from "../support/database-proxy";
import type { HttpClient } from "../support/http-client";
import { createTestUser } from "../support/sign-up";
import type { Cluster, ServerIndex } from "./cluster";
import type { OrderApi } from "./fake-api";
import type { CrashTool } from "./tools";

export interface CrashTestContext {
  db: Database;
  api: OrderApi;
  proxy: Awaited<ReturnType<typeof startDatabaseProxy>>;
  cluster: Cluster;
  flows: OrderFlow[];
}

/** One customer's order, as observed by the client. */
export interface OrderFlow {
  name: string;
  tool: CrashTool;
  customer: string;
  item: string;
  confirmationId: string;
  /** When the customer first sent a confirm, in epoch milliseconds. */
  approvedAt?: number;
  /** False if a kill or a timeout preempted the planned fault. */
  isFaultTriggered: boolean;
  /** The results of all the customer's confirm requests. */
  confirmResults: TurnResult[];
}

export async function previewOrder(client: HttpClient, tool: CrashTool, item: string) {
  const preview = await client.invoke(tool.id, { item });
  assert(preview.status === "needs_confirmation", `Not a preview: ${preview.message}`);
  return preview.confirmation.id;
}

/** Returns null on a connection error or a non-200 response. */
export function tryConfirm(client: HttpClient, confirmationId: string) {
  return client.send("confirm", { confirmationId }).catch(() => null);
}

/** Creates a customer and previews an order. */
export async function startFlow(
  context: CrashTestContext,
  serverIndex: ServerIndex,
  name: string,
  tool: CrashTool,
) {
  const user = await createTestUser(context.db);
  const session = await context.cluster.signIn(user.id);
  const item = randomUUID();
  const confirmationId = await previewOrder(session[serverIndex], tool, item);
  const customer = user.email;
  const flow: OrderFlow = {
    name,
    tool,
    customer,
    item,
    confirmationId,
    isFaultTriggered: false,
    confirmResults: [],
  };
  context.flows.push(flow);
  return { flow, user, session };
}
