import { expect, test } from "vitest";
import { parseRequests } from "@/lib/channels/chat/parsing/parse-requests";

test.each([
  ["2 months later", { offsetMonths: 2 }],
  ["push it back 2 months", { offsetMonths: 2 }],
  ["two months after next Friday", { date: "2027-07-21" }],
])("%s is a calendar expression and no payment count", (message, expected) => {
  const [request] = parseRequests({
    message,
    waitingFor: "input",
    now: "2027-05-12T10:00",
    vocabulary: { services: [], providers: [], people: [] },
  });
  expect(request.payments).toBeUndefined();
  expect(request.calendar).toEqual([{ role: "target", ...expected }]);
});
