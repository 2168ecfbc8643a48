// Usage: node bin/task.mjs <steps, comma-separated> [tool] [arguments...]
// Runs a development tool after the steps it needs, so that every npm script works in a fresh clone.
import { spawnSync } from "node:child_process";
import { runBuildSteps, root, getExecutablePath } from "./prepare.mjs";

const [steps, name, ...args] = process.argv.slice(2);
runBuildSteps(...steps.split(","));
if (name) {
  const { status, error } = spawnSync(getExecutablePath(name), args, {
    cwd: root,
    stdio: "inherit",
  });
  if (error) throw error;
  process.exit(status ?? 1);
}
