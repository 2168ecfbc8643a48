import assert from "node:assert/strict";
import pg from "pg";
import { POOL_SIZE, type ImplementationFactory } from "./implementation";
import { advanceFlow, createLoanCarSteps, runFourTurns } from "./loan-car";

/** The baseline: one row per session, updated by compare-and-swap, with a claim before the POST. */
export const startRawPg: ImplementationFactory = async (flowOptions) => {
  const pool = new pg.Pool({ connectionString: flowOptions.databaseUrl, max: POOL_SIZE });
  await pool.query(
    "CREATE TABLE IF NOT EXISTS flows (id text PRIMARY KEY, version int, state json)",
  );
  const steps = createLoanCarSteps(flowOptions);

  async function compareAndSwap(id: string, version: number, state: object) {
    const sql = "UPDATE flows SET version = version + 1, state = $3 WHERE id = $1 AND version = $2";
    assert.equal((await pool.query(sql, [id, version, state])).rowCount, 1);
    return version + 1;
  }

  async function turn(id: string, message: object) {
    if (Object.keys(message).length === 0) {
      const first = steps.ask();
      await pool.query("INSERT INTO flows VALUES ($1, 1, $2)", [id, first]);
      return first;
    }
    const { rows } = await pool.query("SELECT version, state FROM flows WHERE id = $1", [id]);
    const [{ version, state }] = rows;
    const isWrite = state.status === "needs_confirmation";
    const claimedVersion = isWrite
      ? await compareAndSwap(id, version, { ...state, status: "claimed" })
      : version;
    const next = await advanceFlow(steps, state, message);
    await compareAndSwap(id, claimedVersion, next);
    return next;
  }

  return { runFlow: () => runFourTurns(turn), close: () => pool.end() };
};
