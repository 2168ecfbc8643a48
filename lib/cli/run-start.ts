import { issueOwnerLink } from "@/lib/platform/auth/sign-in/first-owner";
import type { Config } from "@/lib/platform/config/config";
import { Environment, parseEnvironment } from "@/lib/platform/config/environment";
import type { Database } from "@/lib/platform/db/client";
import { prepareInstallation } from "./prepare-installation";
import { runWebServer } from "./run-web-server";

export async function runStart(cleanup: AsyncDisposableStack): Promise<void> {
  const environment = parseEnvironment(Environment, process.env);
  const { config, db } = await prepareInstallation(cleanup, environment, "live");
  await runWebServer(cleanup, {
    config,
    async onReady() {
      const instructions = await createFirstOwnerInstructions(db, config);
      console.log([`Duebook is running at ${config.AUTH_URL}`, ...instructions].join("\n"));
    },
  });
}

async function createFirstOwnerInstructions(db: Database, config: Config): Promise<string[]> {
  // Without SMTP_URL, OWNER_EMAIL cannot receive a code, so the link is needed.
  if (config.OWNER_EMAIL && config.SMTP_URL) {
    return [`While there is no owner, ${config.OWNER_EMAIL} signs in as the owner.`];
  }
  const link = await issueOwnerLink(db, { url: config.AUTH_URL, secret: config.AUTH_SECRET });
  return link ? ["To become the owner, open this one-time link:", link] : [];
}
