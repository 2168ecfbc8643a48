import { getOtherServerIndex, type ServerIndex } from "./cluster";
import { prepareFaultyFlow } from "./faulty-flow";
import type { CrashTestContext } from "./flow";
import type { FaultPlan, Round } from "./plan-rounds";
import { runUnapprovedFlow } from "./unapproved-flow";

/**
 * Each round blocks one write at each step in one server, and kills it. The other server handles
 * the round's other faults and, during the restart, the next round's previews. The roles then swap.
 * Retries and checks from earlier rounds are still running, so kills also occur at unplanned
 * points.
 */
export async function runRounds(context: CrashTestContext, rounds: Round[]) {
  const followUps: Promise<unknown>[] = [];
  let restarted = Promise.resolve();
  try {
    for (const [index, round] of rounds.entries()) {
      const killedIndex = (index % 2) as ServerIndex;
      const prepare = (plans: FaultPlan[]) =>
        Promise.all(plans.map((plan) => prepareFaultyFlow(context, killedIndex, plan)));
      const [flowsToHold, others] = await Promise.all([
        prepare(round.held),
        prepare(round.others),
        runUnapprovedFlow(context, killedIndex, round.unapproved),
        restarted,
      ]);

      const running = others.map(({ confirm }) => confirm(getOtherServerIndex(killedIndex)));
      const held = flowsToHold.map(({ confirm }) => confirm(killedIndex));
      followUps.push(
        ...[...running, ...held].map(({ finished }) => finished.catch((error) => error)),
      );
      await Promise.all(
        held.map(({ triggered, responded }) => Promise.race([triggered, responded])),
      );
      // A write that has already returned a result timed out, and is no longer blocked at its step.
      for (const { flow } of held) flow.isFaultTriggered &&= flow.confirmResults.length === 0;
      restarted = context.cluster.killAndRestart(killedIndex);
      await Promise.all(
        running.map(({ triggered, responded }) => Promise.race([triggered, responded])),
      );
    }
  } finally {
    await restarted;
  }
  const error = (await Promise.all(followUps)).find(Boolean);
  if (error) throw error;
}
