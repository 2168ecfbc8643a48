// Preloaded into the launcher and the server under test. See fast-start.ts.
import module from "node:module";
import path from "node:path";
import { setFlagsFromString } from "node:v8";

const FLUSH_INTERVAL_MS = 1_000;
const scriptName = path.basename(process.argv[1] ?? "");

if (["duebook.mjs", "next.mjs"].includes(scriptName)) {
  // Node caches only the functions that V8 compiles at load time, and this makes that all of them.
  if (scriptName === "next.mjs") setFlagsFromString("--no-lazy");
  // Under Vitest, a process exits before optimized WebAssembly repays its compilation.
  if (process.env.VITEST) setFlagsFromString("--liftoff-only");
  // Each build empties .next, which evicts the entries of the previous build.
  module.enableCompileCache(path.join(import.meta.dirname, "../../.next/test-cache", scriptName));
  // Node writes the cache at exit, which a process that receives SIGKILL never reaches.
  setInterval(module.flushCompileCache, FLUSH_INTERVAL_MS).unref();
}
