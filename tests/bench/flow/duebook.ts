import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import path from "node:path";
import { composeApplication } from "@/lib/bootstrap/application";
import { assembleTools } from "@/lib/bootstrap/assemble-tools";
import { readToolFile } from "@/lib/connectors/tool-file/parse/read-tool-file";
import { createUserActor } from "@/lib/platform/auth/create-actor";
import { connectDatabase } from "@/lib/platform/db/client";
import { createMailer } from "@/lib/platform/notifications/mailer";
import { createRuntimeClient } from "@/tests/support/runtime-client";
import { TEST_AUTH_SECRET } from "../../support/server";
import { DATE, POOL_SIZE, type ImplementationFactory } from "./implementation";

const AUTH_URL = "http://localhost";
const TOOL = "reserve_loan_car";

/** The runtime as a server composes it. Signing in is left out, as it is for the peers. */
export const startDuebook: ImplementationFactory = async ({ databaseUrl, apiUrl, customer }) => {
  const { name, text } = readToolFile(path.join(import.meta.dirname, "tools.yml"));
  const file = { name, text: text.replaceAll("API_URL", apiUrl) };
  const settings = { secret: TEST_AUTH_SECRET, clock: Date.now };
  const db = connectDatabase(databaseUrl, POOL_SIZE);
  const { runtime } = composeApplication({
    db,
    model: null,
    stripe: null,
    mailer: createMailer({ AUTH_URL }),
    ...settings,
    ...assembleTools([file], { ...settings, url: AUTH_URL, env: {} }),
  });

  async function runFlow() {
    const id = randomUUID();
    const email = `${id}@example.com`;
    const actor = createUserActor({ id, email, name: customer, role: "customer", sessionId: id });
    const { invoke, choose, confirm } = createRuntimeClient(runtime, actor);
    assert.equal((await invoke(TOOL)).status, "needs_input");
    const preview = await choose(await invoke(TOOL, { date: DATE }), "Estate");
    assert.equal((await confirm(preview)).status, "completed");
  }

  return { runFlow, close: () => db.$disconnect() };
};
