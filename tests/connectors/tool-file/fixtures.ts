import { readFileSync } from "node:fs";
import { parse, stringify } from "yaml";
import { assembleTools } from "@/lib/bootstrap/assemble-tools";
import type { Database } from "@/lib/platform/db/client";
import { createJsonResponder, startFakeApi } from "@/tests/support/fake-api";
import { createFakeClock } from "@/tests/support/fake-clock";
import { createTestApp, PORTAL_URL } from "@/tests/support/fixtures";
import { createRuntimeClient } from "@/tests/support/runtime-client";
import { TEST_AUTH_SECRET } from "@/tests/support/server";
import { createTestUser } from "@/tests/support/sign-up";

/** The example tool file from the docs. */
export const KENNEL_YAML = readFileSync(
  new URL("../../../docs/examples/kennel.yml", import.meta.url),
  "utf8",
);

export const API_KEY = "kennel-key-7f3a91";
export const ENV = { KENNEL_API_KEY: API_KEY };
export const STAY_INPUT = { day: "2027-03-05", dog: "Biscuit" };
export const ROOMS = [
  { token: "tok-garden-5821", name: "Garden room", door_code: "door-4417", price: 40 },
  { token: "tok-corner-9034", name: "Corner room", door_code: "door-8852", price: 55 },
];

/** Edits the example's two tools, or the whole file, in place. */
export type ToolFileMutator = (tools: { rooms: any; stay: any; file: any }) => unknown;

export function buildKennelYaml(change: ToolFileMutator) {
  const file = parse(KENNEL_YAML);
  change({ rooms: file.tools[0], stay: file.tools[1], file });
  return stringify(file);
}

/** Creates the application with the example file, a fake API and a signed-in customer. */
export async function setupKennel(db: Database, change: ToolFileMutator = () => {}) {
  const api = await startFakeApi();
  api.on("GET /rooms", createJsonResponder({ rooms: ROOMS }));
  api.on("POST /stays", createJsonResponder({ stay: "S-1" }, 201));
  const text = buildKennelYaml((tools) => {
    change(tools);
    for (const { request } of tools.file.tools) request.allow_insecure_http = true;
  }).replaceAll("https://api.kennel.example", api.url);

  const clock = createFakeClock();
  const env: Record<string, string> = { ...ENV };
  const settings = { secret: TEST_AUTH_SECRET, url: PORTAL_URL, clock: clock.now, env };
  const assembledTools = assembleTools([{ name: "kennel.yml", text }], settings);
  const app = createTestApp({ db, clock: clock.now, ...assembledTools });
  const customer = createRuntimeClient(app.runtime, await createTestUser(db));
  const preview = async () =>
    customer.choose(await customer.invoke("book_stay", STAY_INPUT), "Garden");
  const book = async () => customer.confirm(await preview());
  return { api, app, clock, env, settings, customer, preview, book };
}
