import assert from "node:assert/strict";
import path from "node:path";
import type { Database } from "@/lib/platform/db/client";
import { createHttpClient, createSignedInClient } from "../../support/http-client";
import { startServer, TEST_AUTH_SECRET } from "../../support/server";
import { createTestUser } from "../../support/sign-up";
import { startBareApp } from "../calls/bare-app";
import { measureInterleaved } from "../measure";

const ROUNDS = { warmUpRounds: 300, rounds: 300 };

/** Below the per-minute rate limit of a session. */
const TURNS_PER_SESSION = 100;

/** Times a turn that runs no tool, interleaved with a baseline route that only calls `auth()`. */
export async function compareWithAuth(db: Database, databaseUrl: string) {
  await using cleanup = new AsyncDisposableStack();
  const bare = await startBareApp(
    { "route.js": path.join(import.meta.dirname, "auth-route.js") },
    { DATABASE_URL: databaseUrl, AUTH_URL: "http://localhost", AUTH_SECRET: TEST_AUTH_SECRET },
  );
  cleanup.defer(bare.stop);
  const server = await startServer({ databaseUrl });
  cleanup.defer(server.kill);

  const { id } = await createTestUser(db);
  const customers = [];
  while (customers.length * TURNS_PER_SESSION < ROUNDS.warmUpRounds + ROUNDS.rounds)
    customers.push(await createSignedInClient(server.url, db, id));
  const bareClient = createHttpClient(bare.url);
  customers[0].cookies.forEach((value, name) => bareClient.cookies.set(name, value));

  let turns = 0;
  return await measureInterleaved(
    {
      auth: async () => assert.equal((await bareClient.request("/")).json.id, id),
      async turn() {
        const { status, meta } = await customers[turns++ % customers.length].invoke("book");
        assert.deepEqual([status, meta.toolCalls], ["needs_input", 0]);
      },
    },
    ROUNDS,
  );
}
