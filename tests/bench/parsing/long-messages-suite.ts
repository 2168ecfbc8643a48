import { parseMessage } from "@/lib/channels/chat/parsing/parse-message";
import type { Report, Suite } from "../suite";

const MAX_MESSAGE_CHARS = 2000;
const ORDINARY_MESSAGE = "Could I come in next Friday at half past two?";
const ORDINARY_MESSAGE_COUNT = 400;
const SAMPLE_COUNT = 5;

/** Repeated, each could make a pattern backtrack. */
const REPEATED_TEXTS = [
  ...["1 ", "9", "a", " ", "one ", "monday ", "may 1 ", "1th ", "at 3 ", "$1 ", "1/1 "],
  ...["no ", "thanks ", "a@", "1-", "1:", "not the ", "in 2 days ", "1 day ", "1h ", "\uFDFA"],
];

function measureFastestMs(message: string, repeatCount: number): number {
  const samplesMs = Array.from({ length: SAMPLE_COUNT }, () => {
    const start = performance.now();
    for (let index = 0; index < repeatCount; index++)
      parseMessage({ message, waitingFor: "input", now: "2027-05-12T10:00" });
    return performance.now() - start;
  });
  return Math.min(...samplesMs);
}

async function runLongMessagesSuite(): Promise<Report> {
  const limitMs = measureFastestMs(ORDINARY_MESSAGE, ORDINARY_MESSAGE_COUNT);
  const targets = REPEATED_TEXTS.map((text) => ({
    name: `repeated ${JSON.stringify(text)}, times ${ORDINARY_MESSAGE_COUNT} ordinary messages`,
    value:
      measureFastestMs(text.repeat(MAX_MESSAGE_CHARS).slice(0, MAX_MESSAGE_CHARS), 1) / limitMs,
    atMost: 1,
  }));
  return { tables: [], targets };
}

export const longMessagesSuite: Suite = { name: "long-messages", run: runLongMessagesSuite };
