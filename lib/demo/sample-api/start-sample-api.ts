import type { IncomingMessage } from "node:http";
import { json } from "node:stream/consumers";
import { Mutex } from "async-mutex";
import { startJsonServer, type JsonServerResponse } from "../json-server";
import { handleSampleRequest } from "./handle-request";
import { getSampleApiUrl, sampleApiFile } from "./state";

export interface SampleApi {
  url: string;
  /** Records an order with no network call, so that a seed can do so inside its transaction. */
  addOrder: (order: { key: string; body: unknown }) => Promise<unknown>;
  stop: () => Promise<void>;
}

/** Starts the demo's external API on loopback. */
export async function startSampleApi(dataDir: string): Promise<SampleApi> {
  const state = await sampleApiFile.load(dataDir);
  const stateLock = new Mutex();

  function applyRequest(
    method: string,
    path: string,
    fields: { key: string; body: unknown },
  ): Promise<JsonServerResponse> {
    const url = new URL(path, getSampleApiUrl(state));
    return stateLock.runExclusive(async () => {
      const response = handleSampleRequest(state, { method, url, ...fields });
      if (method !== "GET") await sampleApiFile.store(dataDir, state);
      return response;
    });
  }

  async function handleRequest(request: IncomingMessage): Promise<JsonServerResponse> {
    const { method = "GET", url = "/", headers } = request;
    const body = method === "GET" ? undefined : await json(request);
    return applyRequest(method, url, { body, key: String(headers["idempotency-key"] ?? "") });
  }

  const { port, stop } = await startJsonServer(handleRequest, state.port);
  state.port = port;
  await sampleApiFile.store(dataDir, state);
  return {
    url: getSampleApiUrl(state),
    addOrder: (order) => applyRequest("POST", "/orders", order),
    stop,
  };
}
