import assert from "node:assert/strict";
import path from "node:path";
import { root } from "@/bin/prepare.mjs";
import { runDuebook } from "@/tests/support/run-duebook";
import { runSql } from "../../support/database";
import type { BenchmarkProbe, BenchmarkSite } from "./probe";

const BACKUP = "bench.backup";
const TOOL_FILE = path.join(root, "docs/examples/kennel.yml");
const CALL_SCRIPT = path.join(import.meta.dirname, "call.yml");

async function runCommand(
  line: string,
  { directory, settings }: BenchmarkSite,
  expectedOutput: RegExp,
): Promise<void> {
  const { exited, logs } = await runDuebook(line, directory, settings);
  assert.equal(await exited, 0, logs.join("\n"));
  assert.match(logs.join("\n"), expectedOutput);
}

function createCommandProbe(
  name: string,
  expectedOutput: RegExp,
  buildArguments: (site: BenchmarkSite) => string[] = () => [],
): BenchmarkProbe {
  return {
    name: `duebook ${name}`,
    run: (site) => runCommand([name, ...buildArguments(site)].join(" "), site, expectedOutput),
  };
}

export const COMMAND_PROBES: BenchmarkProbe[] = [
  createCommandProbe("--help", /check-tools/),
  createCommandProbe("migrate", /up to date/),
  createCommandProbe("check-tools", /has no mistakes/, () => [TOOL_FILE]),
  createCommandProbe("studio-agent", /record_agreement/),
  createCommandProbe("call", /"verified": true/, ({ url }) => [CALL_SCRIPT, "--url", url]),
  {
    name: "duebook start, until healthy",
    async run({ directory, settings }) {
      const { ready, signal } = await runDuebook("start", directory, settings);
      await ready();
      await signal("SIGKILL");
    },
  },
  { ...createCommandProbe("backup", /Backed up/, () => [BACKUP]), isLinear: true },
  {
    name: "duebook restore",
    isLinear: true,
    async run(site) {
      const settings = { ...site.settings, DATABASE_URL: site.restoreUrl };
      await runCommand(`restore ${BACKUP}`, { ...site, settings }, /Restored [\d,]+ rows/);
      const [{ count }] = await runSql(site.restoreUrl, 'SELECT count(*)::int FROM "Account"');
      assert.equal(count, site.size);
    },
  },
];
