import { execFileSync } from "node:child_process";
import path from "node:path";

/** Installs the packages of `directory`, which one suite needs and the root install omits. */
export function installPackages(directory: string): void {
  const npm = (...args: string[]) => execFileSync("npm", args, { cwd: directory, stdio: "pipe" });
  try {
    npm("ls");
  } catch {
    console.log(`Installing the packages of ${path.relative(".", directory)}...`);
    npm("ci", "--ignore-scripts", "--no-audit", "--no-fund");
  }
}
