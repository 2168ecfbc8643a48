import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { createTestUser } from "../support/sign-up";
import type { CrashTestContext } from "./flow";
import { getMaxWriteDelayMs, TOOLS } from "./tools";

/**
 * Waits until all delayed writes have committed and `settle_ms` has elapsed, then checks each open
 * case once more, in place of the checks scheduled for minutes or hours later.
 */
export async function drainOpenCases({ db, api, cluster }: CrashTestContext) {
  const { _max: last } = await db.execution.aggregate({ _max: { deadlineAt: true } });
  const lastWriteAt = Number(last.deadlineAt) + Math.max(...TOOLS.map(getMaxWriteDelayMs));
  await sleep(Math.max(0, lastWriteAt - Date.now()));
  api.failingLookups.clear();
  const staff = await cluster.signIn((await createTestUser(db, { role: "support" })).id);
  const toolIds = TOOLS.filter(({ canLookUp }) => canLookUp).map(({ id }) => id);
  const open = await db.case.findMany({
    where: { state: "open", execution: { toolId: { in: toolIds } } },
    select: { id: true },
  });
  await Promise.all(
    staff.map(async (client) => {
      for (let next = open.pop(); next; next = open.pop()) {
        const { status, text } = await client.post(`/api/staff/cases/${next.id}/check`);
        assert.equal(status, 200, text);
      }
    }),
  );
}
