import type { ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { serveHttp } from "../support/serve-http";

/** One POST as the API received it. */
export interface Order {
  number: number;
  key: string;
  customer: string;
  item: string;
  receivedAt: number;
  /** The commit time, which may be after the client's timeout. Unset if the order never commits. */
  writtenAt?: number;
}

/** Handles a customer's first POST. */
export type OrderHandler = (order: Order, response: ServerResponse) => void;

export type OrderApi = Awaited<ReturnType<typeof startOrderApi>>;

export function commitOrder(order: Order, afterMs = 0) {
  order.writtenAt = Date.now() + afterMs;
}

export function sendJson(response: ServerResponse, status: number, body: object = {}) {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

export const acceptOrder: OrderHandler = (order, response) => {
  commitOrder(order);
  sendJson(response, 201, { number: order.number });
};

/**
 * Starts the external API. It ignores idempotency keys, so a repeated request is a duplicate write.
 */
export async function startOrderApi() {
  const orders: Order[] = [];
  /** Keyed by customer. Each handler runs once, and later orders go to `acceptOrder`. */
  const orderHandlers = new Map<string, OrderHandler>();
  /** Customers whose next lookup returns 503. */
  const failingLookups = new Set<string>();

  function lookUp(key: string | undefined, response: ServerResponse) {
    const order = orders.find((candidate) => candidate.key === key);
    if (order && failingLookups.delete(order.customer)) return sendJson(response, 503);
    if (order?.writtenAt && order.writtenAt <= Date.now()) {
      return sendJson(response, 200, { number: order.number });
    }
    sendJson(response, 404);
  }

  const server = await serveHttp(async (request, response) => {
    if (request.method === "GET") return lookUp(request.url?.split("/").at(-1), response);
    // A client that is killed mid-request sends an incomplete body, which creates no order.
    const body = (await json(request).catch(() => null)) as Pick<Order, "customer" | "item"> | null;
    if (!body) return;
    const key = String(request.headers["idempotency-key"]);
    const order = { ...body, key, number: orders.length + 1, receivedAt: Date.now() };
    orders.push(order);
    const handler = orderHandlers.get(order.customer) ?? acceptOrder;
    orderHandlers.delete(order.customer);
    handler(order, response);
  });

  const listOrders = (customer: string) => orders.filter((order) => order.customer === customer);
  return { ...server, orders, listOrders, orderHandlers, failingLookups };
}
