import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { root } from "@/bin/prepare.mjs";
import { SHUTDOWN_GRACE_MS } from "@/lib/platform/config/timeouts";
import { MINUTE_MS } from "@/lib/shared/time/units";

test("Compose waits for longer than Duebook takes to finish its writes", () => {
  const { services } = parse(readFileSync(`${root}/compose.yaml`, "utf8"));
  const [, minutes] = /^(\d+)m$/.exec(services.duebook.stop_grace_period)!;
  expect(Number(minutes) * MINUTE_MS).toBeGreaterThan(SHUTDOWN_GRACE_MS);
});
