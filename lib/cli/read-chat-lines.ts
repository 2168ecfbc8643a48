// `npm run -s chat:read`: runs chat's message parser on JSON Lines, from stdin to stdout.
import { createInterface } from "node:readline";
import { z } from "zod";
import { DIALOGUE_STATES } from "@/lib/channels/chat/parsing/message-analysis";
import { parseMessage, type MessageInput } from "@/lib/channels/chat/parsing/parse-message";

const InputLine = z.object({
  message: z.string(),
  waitingFor: z.enum(DIALOGUE_STATES),
  now: z.iso.datetime({ local: true, error: "expected a local time such as 2019-03-01T08:00" }),
});

function parseLine(line: string): MessageInput | { error: string } {
  let json: unknown;
  try {
    json = JSON.parse(line);
  } catch {
    return { error: "not valid JSON" };
  }
  const { data, error } = InputLine.safeParse(json);
  if (data) return data;
  return {
    error: error.issues.map(({ path, message }) => [...path, message].join(": ")).join("; "),
  };
}

let lineNumber = 0;
for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
  lineNumber += 1;
  if (line.trim() === "") continue;
  const input = parseLine(line);
  if ("error" in input) {
    // An invalid line also produces output, which keeps input and output lines aligned.
    console.log(JSON.stringify({ act: "unknown", error: input.error }));
    console.error(`Line ${lineNumber}: ${input.error}`);
    process.exitCode = 1;
  } else {
    const { act, date, time, isUnsure } = parseMessage(input);
    console.log(
      JSON.stringify({ act, date, time, unsure: isUnsure ?? (act === "unknown" || undefined) }),
    );
  }
}
