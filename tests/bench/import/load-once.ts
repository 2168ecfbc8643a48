// Loads one file in a separate process, so that peak memory reflects only the load.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  advanceUpload,
  findImport,
  ImportOptions,
  importStepHandler,
  runImport,
  startUpload,
} from "@/lib/features/imports";
import { connectDatabase } from "@/lib/platform/db/client";
import { setEventHandlers } from "@/lib/platform/events/domain-event";
import { DAY_MS } from "@/lib/shared/time/units";
import { createTestUser } from "../../support/sign-up";
import { copyAccounts } from "./copy-accounts";
import { startRequests } from "./start-requests";

const [method, url, file] = process.argv.slice(2);
// `import.published` has no handler, and loading every feature would inflate `peakMb`.
setEventHandlers([]);
const db = connectDatabase(url, 10);
const actor = await createTestUser(db, { role: "owner" });
const context = { db, actor, now: Date.now() };
const options = ImportOptions.parse({
  asOf: new Date(Date.now() - DAY_MS).toISOString().slice(0, 10),
});

/** Stores, previews and publishes the file, with the job steps of the Import page. */
async function importUpload() {
  const upload = { kind: "accounts", fileName: "accounts.csv", options } as const;
  const { id } = (await startUpload(context, { ...upload, bytes: readFileSync(file) })).data;
  const runStep = (version: number) =>
    importStepHandler.run({ id, version, userId: actor.id }, { ...context, jobId: id });
  await runStep(1);
  await advanceUpload(context, { id, version: 2 }, { state: "importing" });
  await runStep(3);
  const stored = await findImport(context, id);
  assert.equal(stored.state, "done", JSON.stringify([stored.error, stored.report?.errors[0]]));
}

async function importFile() {
  const result = await runImport(context, { kind: "accounts", bytes: readFileSync(file), options });
  assert(result.ok, JSON.stringify(result));
  assert.deepEqual(result.data.errors, []);
}

const methods = {
  copy: () => copyAccounts(url, readFileSync(file)),
  import: importFile,
  upload: importUpload,
  async uploadWithRequests() {
    const stopRequests = await startRequests(context);
    await importUpload();
    return stopRequests();
  },
};

const startedAt = performance.now();
const latency = await methods[method]();
const ms = performance.now() - startedAt;
console.log(JSON.stringify({ ms, peakMb: process.resourceUsage().maxRSS / 1024, ...latency }));
await db.$disconnect();
