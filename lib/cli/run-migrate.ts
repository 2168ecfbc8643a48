import { Environment, parseEnvironment } from "@/lib/platform/config/environment";
import { openDatabase } from "./open-database";

export async function runMigrate(cleanup: AsyncDisposableStack): Promise<void> {
  const { applied } = await openDatabase(
    cleanup,
    parseEnvironment(Environment, process.env),
    "live",
  );
  for (const name of applied) console.log(`Applied ${name}`);
  console.log("The database is up to date.");
}
