import { createInterpreter } from "@/lib/channels/chat/create-interpreter";
import { createChatModel } from "@/lib/channels/chat/model/create-chat-model";
import { withStaffChat } from "@/lib/channels/chat/staff-chat";
import type { McpListings } from "@/lib/connectors/mcp/list-server-tools";
import { readToolFile, type ToolFileSource } from "@/lib/connectors/tool-file/parse/read-tool-file";
import { buildSampleToolFile } from "@/lib/demo/sample-api/tool-file";
import { caseGateway } from "@/lib/features/cases";
import {
  createStripeClient,
  createStripeTransport,
  unconfiguredStripeTransport,
} from "@/lib/features/payments";
import { getConfig } from "@/lib/platform/config/config";
import { getDatabase } from "@/lib/platform/db/client";
import type { JobRunner } from "@/lib/platform/jobs/run-due-jobs";
import { createConfiguredMailer } from "@/lib/platform/notifications/configured-mailer";
import {
  createTransportRegistry,
  type TransportRegistry,
} from "@/lib/runtime/journal/transport-registry";
import { createRuntime, type Runtime } from "@/lib/runtime/runtime";
import type { RuntimeServices } from "@/lib/runtime/runtime-services";
import { createSingleton } from "@/lib/shared/singleton";
import { assembleTools, listMcpServers, type ToolSettings } from "./assemble-tools";
import { registerEventHandlers } from "./event-handlers";
import type { ExternalServices } from "./external-services";
import { createJobHandlers, createPeriodicJobs } from "./job-handlers";
import { getPhoneApis } from "./phone-apis";
import { traceTransportRegistry, traceTurns } from "./tracing";

/** What pages and routes receive. They query through feature functions, by passing a context. */
export type WebApplication = Omit<Application, "db">;

export interface Application extends ExternalServices, RuntimeServices {
  runtime: Runtime;
  jobs: JobRunner;
}

function assembleTransports({
  transports,
  stripe,
  db,
  mailer,
  clock,
  secret,
}: ExternalServices): TransportRegistry {
  const configured = stripe
    ? [...transports, createStripeTransport({ stripe, db, mailer, clock })]
    : transports;
  const registered = stripe ? configured : [...configured, unconfiguredStripeTransport];
  return traceTransportRegistry({
    ...createTransportRegistry(registered, secret),
    // Tools are offered only if their transport is configured.
    transports: configured.map(({ name }) => name),
  });
}

/** The composition root: wires the runtime, the job runner and the event handlers. */
export function composeApplication(external: ExternalServices): Application {
  registerEventHandlers();
  const services = { ...external, transportRegistry: assembleTransports(external), caseGateway };
  return {
    ...services,
    runtime: traceTurns(
      withStaffChat(createRuntime(services, createInterpreter(external.model)), services),
    ),
    jobs: {
      db: services.db,
      clock: services.clock,
      handlers: createJobHandlers(services),
      periodicJobs: createPeriodicJobs(services),
    },
  };
}

function loadToolSources(): { files: ToolFileSource[]; settings: ToolSettings } {
  const { AUTH_SECRET: secret, AUTH_URL: url, TOOLS_FILE, DUEBOOK_DEMO_API } = getConfig();
  const files = [
    ...(DUEBOOK_DEMO_API
      ? [{ name: "the demo's tools", text: buildSampleToolFile(DUEBOOK_DEMO_API) }]
      : []),
    ...(TOOLS_FILE ? [readToolFile(TOOLS_FILE)] : []),
  ];
  return { files, settings: { secret, url, clock: Date.now, env: process.env } };
}

const getMcpListings = createSingleton("mcp listings", (): McpListings => new Map());

/** Must finish before the first `getApplication` call, or the catalog lacks MCP servers' tools. */
export async function prepareApplication(): Promise<void> {
  const { files, settings } = loadToolSources();
  for (const [name, tools] of await listMcpServers(files, settings))
    getMcpListings().set(name, tools);
}

export const getApplication = createSingleton("application", (): Application => {
  const { files, settings } = loadToolSources();
  const { clock, secret } = settings;
  const { DUEBOOK_DEMO_STRIPE, STRIPE_SECRET_KEY } = getConfig();
  return composeApplication({
    db: getDatabase(),
    mailer: createConfiguredMailer(getDatabase()),
    model: createChatModel(getConfig()),
    stripe: STRIPE_SECRET_KEY ? createStripeClient(STRIPE_SECRET_KEY, DUEBOOK_DEMO_STRIPE) : null,
    ...getPhoneApis(getConfig()),
    clock,
    secret,
    ...assembleTools(files, settings, getMcpListings()),
  });
});
