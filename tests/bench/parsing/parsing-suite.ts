import fs from "node:fs";
import { parseMessage } from "@/lib/channels/chat/parsing/parse-message";
import { summarizeSamples } from "../measure";
import type { Report, Suite } from "../suite";
import { LabeledMessage, scoreAct, scoreValues, type Outcome } from "./score-message";

type OutcomeName = "Acts" | "Dates" | "Times" | "Dates and times" | "Messages";

function scoreLine(line: string): { ms: number; outcomes: Partial<Record<OutcomeName, Outcome>> } {
  const { input, accepted } = LabeledMessage.parse(JSON.parse(line));
  const start = performance.now();
  const parsed = parseMessage(input);
  const ms = performance.now() - start;
  const act = scoreAct(parsed, accepted);
  const dateTime = scoreValues(parsed, accepted, ["date", "time"]);
  const worst = (["silently wrong", "unsure"] as const).find((each) =>
    [act, dateTime].includes(each),
  );
  if (worst && process.env.READING_ERRORS)
    console.log(worst, JSON.stringify({ ...input, accepted, parsed }));
  return {
    ms,
    outcomes: {
      Acts: act,
      Dates: scoreValues(parsed, accepted, ["date"]),
      Times: scoreValues(parsed, accepted, ["time"]),
      "Dates and times": dateTime,
      Messages: worst ?? "right",
    },
  };
}

async function runParsingSuite(): Promise<Report> {
  const file = process.env.READING_MESSAGES;
  if (!file) {
    console.log("\nSkipped: set READING_MESSAGES to a file of labelled messages, as JSON lines.");
    return { tables: [], targets: [] };
  }
  const scores = fs
    .readFileSync(file, "utf8")
    .split("\n")
    .filter((line) => line.trim())
    .map(scoreLine);
  const countOutcomes = (name: OutcomeName, outcome?: Outcome): number =>
    scores.filter(({ outcomes }) => outcomes[name] && (!outcome || outcomes[name] === outcome))
      .length;
  const getPercent = (outcome: Outcome): number =>
    (100 * countOutcomes("Messages", outcome)) / scores.length;
  const { medianMs, p99Ms } = summarizeSamples(scores.map(({ ms }) => ms));
  return {
    tables: [
      {
        title: "Reading chat messages with no model",
        columns: ["Read", "Right", "Unsure", "Silently wrong", "Of"],
        rows: (["Acts", "Dates", "Times", "Dates and times", "Messages"] as const).map((name) => [
          name,
          countOutcomes(name, "right"),
          countOutcomes(name, "unsure"),
          countOutcomes(name, "silently wrong"),
          countOutcomes(name),
        ]),
      },
      { title: "Time for a message", columns: ["Median ms", "p99 ms"], rows: [[medianMs, p99Ms]] },
    ],
    targets: [
      { name: "% of messages right", value: getPercent("right"), atLeast: 90 },
      { name: "% of messages silently wrong", value: getPercent("silently wrong"), atMost: 1 },
    ],
  };
}

export const parsingSuite: Suite = { name: "reading", run: runParsingSuite };
