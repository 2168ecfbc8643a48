import pg from "pg";
import { POOL_SIZE, type ImplementationFactory } from "./implementation";
import type { Peers } from "./load-peers";
import { advanceFlow, createLoanCarSteps, runFourTurns, type LoanCarSteps } from "./loan-car";

type TurnBuilder = (
  steps: LoanCarSteps,
  checkpointer: InstanceType<Peers["PostgresSaver"]>,
) => Parameters<typeof runFourTurns>[0];

/** "exit" is its fastest durability: one checkpoint for each turn, not one for each step. */
const buildThreadConfig = (thread_id: string) => ({
  configurable: { thread_id },
  durability: "exit" as const,
});

export function createLangGraphImplementations(peers: Peers) {
  const { Annotation, Command, interrupt, PostgresSaver, START, StateGraph } = peers;
  const State = Annotation.Root({ flow: Annotation<any>() });

  /**
   * Follows LangGraph's human-in-the-loop guide. Each node interrupts first, so no work is
   * repeated.
   */
  const withInterrupts: TurnBuilder = (steps, checkpointer) => {
    const step = async ({ flow = steps.ask() }) => ({
      flow: await advanceFlow(steps, flow, interrupt(flow)),
    });
    const graph = new StateGraph(State)
      .addSequence({ offer: step, preview: step, reserve: step })
      .addEdge(START, "offer")
      .compile({ checkpointer });
    return async (sessionId, message) => {
      const input = Object.keys(message).length === 0 ? {} : new Command({ resume: message });
      return (await graph.invoke(input, buildThreadConfig(sessionId))).flow;
    };
  };

  /** The minimal use of LangGraph: it only persists the state of a handwritten flow. */
  const asOneNode: TurnBuilder = (steps, checkpointer) => {
    const graph = new StateGraph(State)
      .addNode("turn", async ({ flow }, { context }) => ({
        flow: await advanceFlow(steps, flow, context),
      }))
      .addEdge(START, "turn")
      .compile({ checkpointer });
    return async (sessionId, context) =>
      (await graph.invoke({}, { ...buildThreadConfig(sessionId), context })).flow;
  };

  const createFactory =
    (buildTurn: TurnBuilder): ImplementationFactory =>
    async (flowOptions) => {
      const pool = new pg.Pool({ connectionString: flowOptions.databaseUrl, max: POOL_SIZE });
      const checkpointer = new PostgresSaver(pool);
      await checkpointer.setup();
      const turn = buildTurn(createLoanCarSteps(flowOptions), checkpointer);
      return { runFlow: () => runFourTurns(turn), close: () => pool.end() };
    };

  return {
    "LangGraph, interrupts": createFactory(withInterrupts),
    "LangGraph, one node": createFactory(asOneNode),
  };
}
