// The last build step in vercel.json, so that a failed build applies no migration.
import { SetupError } from "@/lib/platform/config/environment";
import { prepareDeployment } from "./prepare-deployment";

try {
  for (const line of await prepareDeployment(process.env)) console.log(line);
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
