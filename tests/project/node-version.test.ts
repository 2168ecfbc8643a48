import { expect, test } from "vitest";
import { startProcess } from "../support/start-process";

function runWithNodeVersion(version: string, script: string) {
  const pretend = `Object.defineProperty(process.versions, "node", { value: "${version}" })`;
  return startProcess(["--import", `data:text/javascript,${pretend}`, script], {});
}

test.each(["20.19.0", "24.16.0", "26.7.0"])("Node %s is told what is needed", async (version) => {
  const command = runWithNodeVersion(version, "bin/duebook.mjs");
  expect(await command.exited).toBe(1);
  expect(command.logs).toEqual([expect.stringMatching(`^Duebook needs Node .* Node ${version}`)]);
});

test.each(["26.8.0", "26.10.0", "28.1.0"])("Node %s is accepted", async (version) => {
  expect(await runWithNodeVersion(version, "bin/check-node.mjs").exited).toBe(0);
});

test("a build of Node without Temporal is told so", async () => {
  const remove = "data:text/javascript,delete globalThis.Temporal";
  const command = startProcess(["--import", remove, "bin/duebook.mjs"], {});
  expect(await command.exited).toBe(1);
  expect(command.logs).toEqual([expect.stringMatching(/^Duebook needs Temporal/)]);
});
