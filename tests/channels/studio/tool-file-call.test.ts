import { expect } from "vitest";
import { seedSampleAccounts } from "@/lib/demo/seed/seed-accounts";
import {
  setupKennel,
  STAY_INPUT,
  type ToolFileMutator,
} from "@/tests/connectors/tool-file/fixtures";
import { suppressResponse } from "@/tests/support/fake-api";
import { test } from "@/tests/support/fixtures";
import { connectStudio, VERIFICATION_INPUT } from "./fixtures";

async function startKennelCall(db, change?: ToolFileMutator) {
  const kennel = await setupKennel(db, change);
  await seedSampleAccounts(db);
  const call = connectStudio(kennel.app)();
  await call.tool("verify_identity", VERIFICATION_INPUT);
  return { ...kennel, call };
}

test("an unknown outcome answers inside Studio's timeout, with a reference", async ({ db }) => {
  const { api, call } = await startKennelCall(db, ({ stay }) => (stay.request.timeout_ms = 20_000));
  api.on("POST /stays", suppressResponse);
  const { options } = await call.tool("book_stay", STAY_INPUT);
  const picked = { ...STAY_INPUT, choice: options[0].choice };
  const startedAt = performance.now();
  const reply = await call.tool("book_stay", picked);
  expect(performance.now() - startedAt).toBeLessThan(8000);

  const { reference } = await db.case.findFirstOrThrow();
  expect(reply).toEqual({ outcome: "unknown", reference, next_step: expect.any(String) });
  expect(await call.tool("book_stay", picked)).toEqual(reply);
  expect(api.requests("POST")).toHaveLength(1);
}, 20_000);

test("a call can use a tool that a model's situation adds, but not the server's", async ({
  db,
}) => {
  for (const who of ["model", "code"]) {
    const { call } = await startKennelCall(db, ({ file }) => {
      const boarding = { name: "boarding", who, when: "A dog is named.", instructions: "Help." };
      file.situations = [{ ...boarding, tools: { add: ["book_stay"] } }];
    });
    expect("options" in (await call.tool("book_stay", STAY_INPUT))).toBe(who === "model");
  }
});
