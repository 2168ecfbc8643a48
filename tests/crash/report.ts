import type { Report } from "../bench/suite";
import { INVARIANTS, type FlowEvaluation } from "./invariants";

/** About 12 are planned per round, but a kill or a timeout can preempt some. */
const FAULTY_FLOWS_PER_KILL = 10;

const countMatching = (
  evaluations: FlowEvaluation[],
  test: (evaluation: FlowEvaluation) => unknown,
) => evaluations.filter(test).length;

const createCaseStatePredicate = (state: string) => (evaluation: FlowEvaluation) =>
  evaluation.entries.some((entry) => entry.case?.state === state);

const COLUMNS: Record<string, (evaluation: FlowEvaluation) => unknown> = {
  Flows: () => true,
  Triggered: ({ flow }) => flow.isFaultTriggered,
  Written: ({ written }) => written.length,
  "Case: happened": createCaseStatePredicate("happened"),
  "Case: did not": createCaseStatePredicate("did_not_happen"),
  "Case: open": createCaseStatePredicate("open"),
  Failed: ({ violations }) => violations.length,
};

export function buildCrashReport(evaluations: FlowEvaluation[], killCount: number): Report {
  const names = [...new Set(evaluations.map(({ flow }) => flow.name))].sort();
  const groups = names.map((name) => evaluations.filter(({ flow }) => flow.name === name));
  const row = (name: string, group: FlowEvaluation[]) => [
    name,
    ...Object.values(COLUMNS).map((test) => countMatching(group, test)),
  ];
  return {
    tables: [
      {
        title: `${evaluations.length} flows and ${killCount} kills`,
        columns: ["Fault", ...Object.keys(COLUMNS)],
        rows: [...groups.map((group, index) => row(names[index]!, group)), row("all", evaluations)],
      },
    ],
    targets: [
      {
        name: "approved flows whose fault was triggered",
        value: countMatching(evaluations, ({ flow }) => flow.approvedAt && flow.isFaultTriggered),
        atLeast: killCount * FAULTY_FLOWS_PER_KILL,
      },
      {
        name: "faults never triggered",
        value: groups.filter((group) => !group.some(({ flow }) => flow.isFaultTriggered)).length,
        atMost: 0,
      },
      ...Object.keys(INVARIANTS).map((name) => ({
        name: `violations of "${name}"`,
        value: countMatching(evaluations, ({ violations }) => violations.includes(name)),
        atMost: 0,
      })),
    ],
  };
}

export function describeFailure({ flow, received, entries, violations }: FlowEvaluation) {
  const journal = entries.map(({ id, state, case: entryCase }) => ({
    id,
    state,
    timeline: entryCase?.events.map(({ code, text }) => ({ code, text })),
  }));
  const confirmResults = flow.confirmResults.map(({ message }) => message);
  const heading = `${flow.name} (${flow.tool.id}) violated: ${violations.join("; ")}`;
  return `${heading}\n${JSON.stringify({ received, journal, confirmResults })}`;
}
