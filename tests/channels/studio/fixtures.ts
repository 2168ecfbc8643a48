import { NextRequest } from "next/server";
import { onTestFinished, vi } from "vitest";
import { POST as events } from "@/app/api/studio/events/route";
import { POST as tools } from "@/app/api/studio/tools/[name]/route";
import type { Application } from "@/lib/bootstrap/application";
import { seedSampleAccounts } from "@/lib/demo/seed/seed-accounts";
import { PORTAL_URL, test as base } from "@/tests/support/fixtures";
import {
  buildStudioEnv,
  createStudioCall,
  type SendStudioRequest,
} from "@/tests/support/studio-client";

export const VERIFICATION_INPUT = { account_last4: "4321", zip: "02139" };
export const ACCOUNT_PHONE = "+16175550101";

const sendToRoute: SendStudioRequest = async (target, sent) => {
  const request = new NextRequest(PORTAL_URL + target, { method: "POST", ...sent });
  const name = /\/tools\/([^?]+)/.exec(target)?.[1];
  const response = await (name ? tools : events)(request, { params: Promise.resolve({ name }) });
  return { status: response.status, json: await response.json() };
};

/** Serves `app` through the real route handlers in this process. Returns a factory for calls. */
export function connectStudio(app: Application) {
  globalThis[Symbol.for("duebook.application")] = app;
  const settings = buildStudioEnv([...app.catalog.tools.keys()]);
  for (const [name, value] of Object.entries<string>(settings)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  return (sid?: string) => createStudioCall(sendToRoute, app.clock, sid);
}

export const test = base.extend("startCall", async ({ app }) => {
  await seedSampleAccounts(app.db, app.clock());
  return connectStudio(app);
});
