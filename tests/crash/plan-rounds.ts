import { createSeededRandom } from "../support/seeded-random";
import { DOUBLE_CONFIRM, KILL_FAULTS, NON_KILL_FAULTS, type Fault } from "./faults";
import { TOOLS, type CrashTool } from "./tools";

const NON_KILL_FAULTS_PER_ROUND = 6;

const UNAPPROVED_SCENARIOS = [
  "never approved: left",
  "never approved: started over",
  "never approved: replaced",
  "never approved: confirmed by a stranger",
] as const;

/** The customer's action after the first confirm, whatever its result. */
const FOLLOW_UP_ACTIONS = [
  "leaves",
  "confirms again",
  "confirms again in another browser",
] as const;

export interface FaultPlan {
  tool: CrashTool;
  fault: Fault;
  atBothServers: boolean;
  firstLookupFails: boolean;
  followUpAction: (typeof FOLLOW_UP_ACTIONS)[number];
}

export interface Round {
  /** One write per step, all blocked in the server that is then killed. */
  held: FaultPlan[];
  others: FaultPlan[];
  unapproved: { tool: CrashTool; scenario: (typeof UNAPPROVED_SCENARIOS)[number] };
}

/** `seed` determines each flow's fault. The interleaving of flows is nondeterministic. */
export function planRounds(seed: number, count: number): Round[] {
  const random = createSeededRandom(seed);

  /** Samples `items` without replacement, so that a short run covers all of them. */
  function createSampler<Item>(items: readonly Item[]) {
    const remaining: Item[] = [];
    return () => {
      if (remaining.length === 0) remaining.push(...items);
      return remaining.splice(Math.floor(random() * remaining.length), 1)[0]!;
    };
  }
  const [sampleFault, followUpAction, scenario] = [
    createSampler(NON_KILL_FAULTS),
    createSampler(FOLLOW_UP_ACTIONS),
    createSampler(UNAPPROVED_SCENARIOS),
  ];
  const toolSamplers = new Map(
    [...KILL_FAULTS, ...NON_KILL_FAULTS].map((fault) => [fault, createSampler(TOOLS)]),
  );
  const sampleTool = createSampler(TOOLS);

  const plan = (fault: Fault): FaultPlan => ({
    fault,
    tool: toolSamplers.get(fault)!(),
    atBothServers: fault === DOUBLE_CONFIRM || (NON_KILL_FAULTS.includes(fault) && random() < 0.25),
    firstLookupFails: random() < 0.25,
    followUpAction: followUpAction(),
  });
  return Array.from({ length: count }, () => ({
    held: KILL_FAULTS.map(plan),
    others: Array.from({ length: NON_KILL_FAULTS_PER_ROUND }, () => plan(sampleFault())),
    unapproved: { tool: sampleTool(), scenario: scenario() },
  }));
}
