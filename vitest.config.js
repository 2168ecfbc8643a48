import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["tests/**/*.test.{ts,tsx}"],
    globalSetup: "tests/support/global-setup.ts",
    // next-auth imports "next/server" with no extension, which only a bundler resolves.
    server: { deps: { inline: ["next-auth"] } },
    env: { LOG_LEVEL: "silent", TEST_FAST_START: "1" },
    // A larger initial heap means fewer garbage collections.
    execArgv: ["--min-semi-space-size=64", "--initial-old-space-size=1024"],
    // The default keeps one core free, which on two cores runs a file at a time.
    maxWorkers: "100%",
    // Each file makes its own database and servers, so files can share what they have imported.
    isolate: false,
    // Room to create a database or start a server on a small, busy machine.
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
