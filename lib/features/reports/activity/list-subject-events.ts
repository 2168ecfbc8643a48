import type { AppContext } from "@/lib/platform/context/app-context";
import { describeEvents, type DescribedEvent } from "./describe-events";

const MAX_EVENT_COUNT = 50;

/** Lists the latest events about `subject`, in descending order of time. */
export async function listSubjectEvents(
  context: AppContext,
  subject: string,
): Promise<DescribedEvent[]> {
  const events = await context.db.domainEvent.findMany({
    where: { subject },
    orderBy: [{ at: "desc" }, { id: "desc" }],
    take: MAX_EVENT_COUNT,
  });
  return describeEvents(context, events);
}
