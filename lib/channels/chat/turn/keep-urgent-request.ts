import type { InterpreterContext } from "@/lib/runtime/chat/interpreter";
import { getPendingUrgentReason, URGENT_TOOL_ID } from "../dialogue/route-urgent-request";
import type { RoutedRequests } from "./combine-results";

/** Puts an unsent urgent request first in the queue if `routed.action` starts another flow. */
export function keepUrgentRequest(
  routed: RoutedRequests,
  session: InterpreterContext,
  now: string,
): RoutedRequests {
  const { proposal, memory } = routed.action ?? {};
  const toolId = proposal?.kind === "invoke" && !proposal.isDetour ? proposal.tool : undefined;
  const queue = routed.queue.filter(({ isUrgent }) => !isUrgent);
  if (toolId === URGENT_TOOL_ID) return { ...routed, queue };
  const message = memory?.urgentReason ?? (toolId && getPendingUrgentReason(session));
  if (typeof message !== "string") return routed;
  const closing = "Your urgent request has not been sent yet. I will show it after this.";
  return {
    ...routed,
    action: routed.action && { ...routed.action, closing },
    queue: [{ message, now, index: 0, waitingFor: "nothing", isUrgent: true }, ...queue],
  };
}
