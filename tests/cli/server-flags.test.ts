import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { SERVER_NODE_FLAGS } from "@/lib/cli/server-flags";

test("the server's young generation stays within 16 MB under sustained allocation", () => {
  const script = `
    const rows = [];
    for (let index = 0; index < 2_000_000; index++) rows[index % 300_000] = { name: "x" + index };
    v8.getHeapSpaceStatistics().find((space) => space.space_name === "new_space").space_size`;
  const output = execFileSync(process.execPath, [...SERVER_NODE_FLAGS, "--print", script], {
    encoding: "utf8",
    env: {},
  });
  expect(Number(output)).toBeLessThanOrEqual(16 * 1024 * 1024);
});
