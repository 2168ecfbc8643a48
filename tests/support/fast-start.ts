import { SERVER_NODE_FLAGS } from "@/lib/cli/server-flags";

// With TEST_FAST_START=1, which the Vitest and Playwright configs set, child processes trade memory
// for startup time. The benchmarks leave it unset, and so measure the production settings.
const isFastStartEnabled = () => process.env.TEST_FAST_START === "1";

const PRELOAD_URL = new URL("fast-start-preload.mjs", import.meta.url).href;

/** Environment variables that preload the compile cache in a process and in its children. */
export function getFastStartEnv() {
  if (!isFastStartEnabled()) return {};
  return {
    NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ""} --import=${PRELOAD_URL}`,
    NODE_COMPILE_CACHE: undefined,
  };
}

/** Node's flags for a server that a test starts directly. The launcher passes the production flags. */
export function getServerNodeFlags() {
  return isFastStartEnabled()
    ? ["--min-semi-space-size=32", "--initial-old-space-size=512"]
    : SERVER_NODE_FLAGS;
}
