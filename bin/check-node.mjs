// Imported first, and uses only old syntax, so that an old Node prints a version error instead of a
// stack trace.
import { readFileSync } from "fs";

const { engines } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
const minimumVersion = engines.node.replace(">=", "");

function exitWithError(message) {
  console.error(`${message} Install Node from https://nodejs.org.`);
  process.exit(1);
}

if (process.versions.node.localeCompare(minimumVersion, "en", { numeric: true }) < 0)
  exitWithError(
    `Duebook needs Node ${minimumVersion} or later, and this is Node ${process.versions.node}.`,
  );
// Temporal is a compile-time option of Node.
if (!globalThis.Temporal) exitWithError("Duebook needs Temporal, and this build of Node has none.");
