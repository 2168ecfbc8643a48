// Runs accounts through time against a faulty Stripe, with two job runners.
import { json } from "node:stream/consumers";
import { receiveStripeEvent } from "@/lib/features/payments/stripe/receive-stripe-event";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { saveSettings } from "@/lib/platform/settings/business-settings";
import { DAY_MS, HOUR_MS, SECOND_MS } from "@/lib/shared/time/units";
import { createTestApp } from "@/tests/support/fixtures";
import { createSeededRandom } from "@/tests/support/seeded-random";
import { serveHttp } from "@/tests/support/serve-http";
import { createTestUser } from "@/tests/support/sign-up";
import { TRANSIENT_FAULTS } from "../fake-stripe";
import { createSimulatedActors } from "./simulated-actors";

/** The SDK sleeps on the real clock after a reset. */
const NON_BLOCKING_FAULTS = Object.keys(TRANSIENT_FAULTS).filter((name) => name !== "reset");
const DECLINE_CODES = [
  "insufficient_funds",
  "insufficient_funds",
  "stolen_card",
  "authentication_required",
];

/** Enough for the remaining status checks and one daily reconciliation. */
const FAULT_FREE_DAYS = 4;

/** Returns the external observations: `customers`, `chargeAttempts` on saved cards, and `calls`. */
export async function runSimulation({ db, clock, stripe, outbox }, { accounts, days, seed }) {
  const random = createSeededRandom(seed);
  const drawBoolean = (probability) => random() < probability;
  const pickItem = (list) => list[Math.floor(random() * list.length)];
  const [customers, chargeAttempts, calls] = [[], [], []];
  let scheduledActions = [];
  let webhooks = [];
  /** An action with `isConcurrent` runs in parallel with the job runners, and any other before them. */
  const scheduleAction = (ms, action, isConcurrent) =>
    scheduledActions.push({ at: clock.now() + ms, action, isConcurrent });

  // Done jobs are pruned, so each email's job is read while it runs.
  const { send } = outbox;
  outbox.send = async (email) =>
    send({ ...email, job: await db.job.findUnique({ where: { id: email.id } }) });

  const carrier = await serveHttp(async (request, response) => {
    const sid = `call-${calls.push({ to: (await json(request)).to.number, at: clock.now() })}`;
    response.writeHead(201, { "content-type": "application/json" }).end(JSON.stringify({ sid }));
  });
  const jambonz = {
    url: carrier.url,
    apiKey: "k",
    accountSid: "a",
    applicationSid: "a",
    from: "+16175550100",
    agentId: "a",
  };
  const servers = [1, 2].map(() =>
    createTestApp({ db, clock: clock.now, mailer: outbox, stripe: stripe.client, jambonz }),
  );
  const runJobs = () => Promise.all(servers.map(({ jobs }) => runDueJobs(jobs)));
  await saveSettings(db, {
    sendsReminders: true,
    placesCalls: true,
    overdueCallDays: [2, 4, 6, 12, 20, 40],
  });
  const owner = await createTestUser(db, { role: "owner" });
  const actors = createSimulatedActors({
    app: servers[0],
    stripe,
    owner,
    random,
    drawBoolean,
    pickItem,
    scheduleAction,
  });
  for (let index = 0; index < accounts; index += 1)
    scheduleAction(random() * Math.max(days - 60, 0) * DAY_MS * 0.7, async () =>
      customers.push(await actors.addCustomer(index, 40)),
    );

  stripe.getFault = (call) => {
    // The first three confirmations lose their responses, so that a short run also covers that fault.
    if (call.endsWith("confirm") && chargeAttempts.length < 3) return "lost_reply";
    return drawBoolean(call.startsWith("POST") ? 0.2 : 0.04) ? pickItem(NON_BLOCKING_FAULTS) : null;
  };
  stripe.getDecline = (intent) => {
    const decline = drawBoolean(0.2) ? pickItem(DECLINE_CODES) : null;
    chargeAttempts.push({ intent, decline, at: clock.now() });
    if (!decline) actors.scheduleReversal(intent.id);
    return decline && { code: "card_declined", decline_code: decline };
  };

  async function deliverWebhooks() {
    for (const event of stripe.takeEvents()) {
      for (let copies = pickItem([0, 1, 1, 1, 2]); copies > 0; copies -= 1)
        webhooks.push({
          event,
          at: clock.now() + (drawBoolean(0.3) ? random() * 2 * DAY_MS : 0),
          order: random(),
        });
    }
    const due = webhooks.filter(({ at }) => at <= clock.now());
    webhooks = webhooks.filter(({ at }) => at > clock.now());
    for (const { event } of due.sort((first, second) => first.order - second.order))
      await receiveStripeEvent({ db, now: clock.now() }, event);
  }

  const end = clock.now() + days * DAY_MS;
  try {
    while (clock.now() < end + FAULT_FREE_DAYS * DAY_MS) {
      if (clock.now() >= end) [scheduledActions, stripe.getFault] = [[], () => null];
      const due = scheduledActions.filter(({ at }) => at <= clock.now());
      scheduledActions = scheduledActions.filter(({ at }) => at > clock.now());
      for (const { action, isConcurrent } of due) if (!isConcurrent) await action();
      clock.advance(SECOND_MS);
      await deliverWebhooks();
      const runConcurrentActions = async () => {
        for (const { action, isConcurrent } of due) if (isConcurrent) await action();
      };
      await Promise.all([runConcurrentActions(), runJobs()]);
      clock.advance(Math.ceil(random() * 16 * HOUR_MS));
    }
  } finally {
    carrier.stop();
  }
  return { customers, chargeAttempts, calls };
}
