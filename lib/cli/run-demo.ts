import { registerEventHandlers } from "@/lib/bootstrap/event-handlers";
import { startMailSink } from "@/lib/demo/email/mail-sink";
import { startSampleApi } from "@/lib/demo/sample-api/start-sample-api";
import { seedSampleAccountHolders } from "@/lib/demo/seed/seed-account-holders";
import { seedSampleAccounts } from "@/lib/demo/seed/seed-accounts";
import { seedSampleAppointments } from "@/lib/demo/seed/seed-appointments";
import { seedSampleBusiness } from "@/lib/demo/seed/seed-business";
import { seedSampleFamilyCharges } from "@/lib/demo/seed/seed-family-charges";
import { seedSampleInbox } from "@/lib/demo/seed/seed-inbox";
import { seedSamplePaymentPlans } from "@/lib/demo/seed/seed-payment-plans";
import { seedSampleTakings } from "@/lib/demo/seed/seed-takings";
import { seedSampleTeam } from "@/lib/demo/seed/seed-team";
import { startDemoStripe } from "@/lib/demo/stripe/start-demo-stripe";
import { Environment, parseEnvironment } from "@/lib/platform/config/environment";
import { getDemoStudioSecretPath } from "./data-directory";
import { ensureSecretFile } from "./ensure-secret-file";
import { prepareInstallation } from "./prepare-installation";
import { runWebServer } from "./run-web-server";

/** The demo ignores all other `Environment` variables, so it cannot reach production data. */
const INHERITED_VARIABLES: (keyof Environment)[] = [
  "PORT",
  "DATA_DIR",
  "LOG_LEVEL",
  ...([
    "MODEL_PROVIDER",
    "MODEL_NAME",
    "MODEL_API_KEY",
    "MODEL_BASE_URL",
    "MODEL_TIMEOUT_MS",
  ] as const),
  "TOOLS_FILE",
  "STUDIO_WEBHOOK_SECRET",
  "MCP_TOKEN",
];

export async function runDemo(
  cleanup: AsyncDisposableStack,
  { dev }: { dev?: boolean },
): Promise<void> {
  const inheritedVariables = Object.fromEntries(
    INHERITED_VARIABLES.map((name) => [name, process.env[name]]),
  );
  const environment = parseEnvironment(Environment, { ...inheritedVariables, HOST: "127.0.0.1" });
  const { config, db } = await prepareInstallation(cleanup, environment, "demo");
  registerEventHandlers();
  await seedSampleBusiness(db);
  await seedSampleTeam(db);
  await seedSampleAccounts(db);
  await seedSampleAccountHolders(db);
  await seedSamplePaymentPlans(db);
  await seedSampleAppointments(db);
  await seedSampleFamilyCharges(db);
  await seedSampleTakings(db);

  const mailSink = await startMailSink(config.DATA_DIR);
  cleanup.defer(mailSink.stop);

  const sampleApi = await startSampleApi(config.DATA_DIR);
  cleanup.defer(sampleApi.stop);
  await seedSampleInbox(db, { ...sampleApi, secret: config.AUTH_SECRET });

  const stripe = await startDemoStripe(config);
  cleanup.defer(stripe.stop);

  await runWebServer(cleanup, {
    config: {
      ...config,
      ...stripe.settings,
      DUEBOOK_DEMO_API: sampleApi.url,
      DUEBOOK_DEMO_STUDIO_SECRET: await ensureSecretFile(getDemoStudioSecretPath(config.DATA_DIR)),
      SMTP_URL: mailSink.url,
      MAIL_FROM: "hello@example.com",
    },
    dev,
    onReady() {
      console.log(`The Duebook demo is running at ${config.AUTH_URL}`);
    },
  });
}
