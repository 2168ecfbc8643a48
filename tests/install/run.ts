import { startVitest } from "vitest/node";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { hasPostgres, rerunWithPostgres } from "../support/postgres";

if (!hasPostgres()) process.exit(rerunWithPostgres());

// Each file installs from the registry and builds the site, which is why `npm test` leaves them out.
await startVitest("test", process.argv.slice(2), {
  include: ["tests/install/*.check.ts"],
  watch: false,
  reporters: ["verbose"],
  testTimeout: 5 * MINUTE_MS,
  hookTimeout: 30 * MINUTE_MS,
});
