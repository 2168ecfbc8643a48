import type { Database } from "@/lib/platform/db/client";
import { createSignedInClient } from "@/tests/support/http-client";
import { createSeededRandom } from "@/tests/support/seeded-random";
import { createTestUser, type NewUser } from "@/tests/support/sign-up";
import type { AgentProtocol } from "../agent-clients";
import type { SeededAccount } from "../calls/seed-accounts";
import { createAppointmentTracker } from "./appointment-tracker";
import { createWebClient, startAgentCall, type WebClient } from "./clients";
import type { MetricsCollector } from "./metrics-collector";

const SEED = 20_011;

interface Booking {
  reference: string;
  /** The client that booked it: `customer` on the web, or else `agent`. */
  customer?: WebClient;
  agent?: AgentProtocol;
}

/**
 * Creates the clients' shared state. Each scenario uses a new customer, to stay under rate limits.
 */
export async function createLoadContext(
  db: Database,
  urls: string[],
  metrics: MetricsCollector,
  getNextAccount: () => SeededAccount,
) {
  const random = createSeededRandom(SEED);
  async function signIn(userFields?: NewUser): Promise<WebClient> {
    const { cookies } = await createSignedInClient(
      urls[0],
      db,
      (await createTestUser(db, userFields)).id,
    );
    return createWebClient(urls, metrics, cookies);
  }
  let callerCount = 0;
  return {
    tracker: await createAppointmentTracker(db),
    /** Active appointments that no client is modifying, oldest first. */
    booked: [] as Booking[],
    visitor: createWebClient(urls, metrics),
    staff: await signIn({ role: "support" }),
    getNextAccount,
    createCustomer: signIn,
    createCaller: () => ({ name: "Robin Ames", phone: `+1415${2_000_000 + callerCount++}` }),
    call: (agent: AgentProtocol) => startAgentCall(urls, metrics, agent),
    pick: <T>(choices: T[]): T => choices[Math.floor(random() * choices.length)],
  };
}

export type LoadContext = Awaited<ReturnType<typeof createLoadContext>>;
