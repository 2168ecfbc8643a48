#!/usr/bin/env node
import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { cliBundle, exitWithError, isCheckout, runBuildSteps } from "./prepare.mjs";

const [command, ...options] = process.argv.slice(2);

if (isCheckout) {
  const servesBuild =
    ["start", "demo"].includes(command) &&
    !options.some((option) => ["--dev", "--help", "-h"].includes(option));
  runBuildSteps("client", "cli", ...(servesBuild ? ["web"] : []));
} else if (!existsSync(cliBundle)) {
  exitWithError(
    "This copy of Duebook was not built, because npm was not allowed to run its prepare script. " +
      "Run `npm pack` in a clone, and install the file that it makes.",
  );
} else if (command === "demo" && options.includes("--dev")) {
  exitWithError(
    "--dev needs the sources, which a package leaves out. Run `npm run dev` in a clone.",
  );
}

await import(pathToFileURL(cliBundle).href);
