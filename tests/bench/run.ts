import { Argument, Command } from "commander";
import { describePostgres, hasPostgres, rerunWithPostgres } from "../support/postgres";
import { autopaySuite } from "./autopay/autopay-suite";
import { bookingSuite } from "./booking/booking-suite";
import { callsSuite } from "./calls/calls-suite";
import { featuresSuite } from "./features/features-suite";
import { flowSuite } from "./flow/flow-suite";
import { frontDeskSuite } from "./front-desk/front-desk-suite";
import { importLatencySuite, importSuite } from "./import/import-suite";
import { ledgerSuite } from "./ledger/ledger-suite";
import { loadSuite } from "./load/load-suite";
import { pagesSuite } from "./pages/pages-suite";
import { longMessagesSuite } from "./parsing/long-messages-suite";
import { parsingSuite } from "./parsing/parsing-suite";
import { printHardware, printReport, printTargetSummary } from "./print-report";
import { queueSuite } from "./queue/queue-suite";
import { slotsSuite } from "./slots/slots-suite";
import { isTargetMet, type Report, type Suite, type Target } from "./suite";
import { workspaceSuite } from "./workspace/workspace-suite";

const SUITES: Suite[] = [
  slotsSuite,
  bookingSuite,
  flowSuite,
  queueSuite,
  frontDeskSuite,
  workspaceSuite,
  ledgerSuite,
  importSuite,
  importLatencySuite,
  callsSuite,
  parsingSuite,
  longMessagesSuite,
  featuresSuite,
  pagesSuite,
  loadSuite,
  autopaySuite,
];

async function runSuites(names: string[], { check }: { check?: boolean }): Promise<void> {
  const suites = SUITES.filter((suite) => names.length === 0 || names.includes(suite.name));
  if (suites.some((suite) => suite.needsPostgres) && !hasPostgres()) {
    process.exitCode = rerunWithPostgres();
    return;
  }

  printHardware();
  if (hasPostgres()) console.log(await describePostgres());
  const targets: Target[] = [];
  for (const suite of suites) {
    console.log(`\n## ${suite.name}`);
    const report = await suite.run().catch(reportFailure);
    printReport(report);
    targets.push(
      ...report.targets.map((each) => ({ ...each, name: `${suite.name}: ${each.name}` })),
    );
  }
  if (!check) return;
  printTargetSummary(targets);
  if (!targets.every(isTargetMet)) process.exitCode = 1;
}

/** Sets a failing exit code, and lets the remaining suites run. */
function reportFailure(error: unknown): Report {
  console.error(error);
  process.exitCode = 1;
  return { tables: [], targets: [{ name: "errors that stopped the suite", value: 1, atMost: 0 }] };
}

await new Command("npm run bench --")
  .addArgument(
    new Argument("[suites...]", "all, if none is named").choices(SUITES.map(({ name }) => name)),
  )
  .option("--check", "end with the targets that are missed, and exit with 1 if there are any")
  .action(runSuites)
  .parseAsync();
