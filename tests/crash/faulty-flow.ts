import { setTimeout as sleep } from "node:timers/promises";
import { getResultCode } from "../support/runtime-client";
import { waitUntil } from "../support/wait-until";
import { getOtherServerIndex, type ClusterSession, type ServerIndex } from "./cluster";
import { previewOrder, startFlow, tryConfirm, type CrashTestContext } from "./flow";
import type { FaultPlan } from "./plan-rounds";

const RETRY_DELAY_MS = 250;
const RETRY_TIMEOUT_MS = 90_000;

/** Sends the confirm to each server alternately, until one responds. */
function retryConfirm(session: ClusterSession, confirmationId: string) {
  const confirm = async () =>
    (await tryConfirm(session[0], confirmationId)) ??
    (await tryConfirm(session[1], confirmationId)) ??
    sleep(RETRY_DELAY_MS, null);
  return waitUntil("a response to a repeated confirm", confirm, RETRY_TIMEOUT_MS);
}

/** Previews an order and injects `plan.fault`. */
export async function prepareFaultyFlow(
  context: CrashTestContext,
  previewServerIndex: ServerIndex,
  plan: FaultPlan,
) {
  const { api, proxy, cluster } = context;
  const { fault, tool, followUpAction } = plan;
  const { flow, user, session } = await startFlow(context, previewServerIndex, fault.name, tool);
  const { customer, confirmationId } = flow;

  const secondSession =
    followUpAction === "confirms again in another browser" && (await cluster.signIn(user.id));
  const secondConfirmationId =
    secondSession && (await previewOrder(secondSession[previewServerIndex], tool, flow.item));

  if (plan.firstLookupFails) api.failingLookups.add(customer);
  const removers: (() => void)[] = [];
  const triggered = new Promise<true>((resolve) =>
    fault.inject({
      tool,
      confirmationId,
      key: () => api.listOrders(customer)[0]?.key,
      addInterceptor(interceptor) {
        proxy.interceptors.add(interceptor);
        removers.push(() => proxy.interceptors.delete(interceptor));
      },
      setOrderHandler: (handler) => api.orderHandlers.set(customer, handler),
      markTriggered() {
        flow.isFaultTriggered = true;
        resolve(true);
      },
    }),
  );

  async function confirmAt(serverIndexes: ServerIndex[]) {
    flow.approvedAt = Date.now();
    const results = await Promise.all(
      serverIndexes.map((at) => tryConfirm(session[at], confirmationId)),
    );
    flow.confirmResults.push(...results.filter((result) => result !== null));
    // An unused interceptor would block a later statement indefinitely.
    for (const removeInterceptor of removers) removeInterceptor();
  }

  async function runFollowUp() {
    if (followUpAction === "leaves") return;
    const result = await retryConfirm(session, confirmationId);
    flow.confirmResults.push(result);
    // The second preview predates the case, so it must not write in any case state.
    if (
      secondSession &&
      secondConfirmationId &&
      getResultCode(result) === "TOOL_EXECUTION_UNCERTAIN"
    ) {
      await retryConfirm(secondSession, secondConfirmationId);
    }
  }

  function confirm(serverIndex: ServerIndex) {
    const responded = confirmAt(
      plan.atBothServers ? [serverIndex, getOtherServerIndex(serverIndex)] : [serverIndex],
    );
    return { flow, triggered, responded, finished: responded.then(runFollowUp) };
  }
  return { confirm };
}
