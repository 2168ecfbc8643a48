import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";

test("chat:read prints one result per line, and reports invalid lines", () => {
  const good = { message: "tomorrow at 3", waitingFor: "input", now: "2027-05-12T10:00" };
  const lines = [JSON.stringify(good), "{", JSON.stringify({ ...good, now: "today" })];
  const { stdout, stderr, status } = spawnSync("npm", ["run", "-s", "chat:read"], {
    input: lines.join("\n"),
    encoding: "utf8",
  });

  expect(
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toEqual([
    { act: "inform", date: "2027-05-13", time: "15:00" },
    { act: "unknown", error: "not valid JSON" },
    { act: "unknown", error: expect.stringContaining("now: expected a local time") },
  ]);
  expect(stderr).toContain("Line 2: not valid JSON");
  expect(status).toBe(1);
});
