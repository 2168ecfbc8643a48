import { setTimeout as sleep } from "node:timers/promises";
import {
  findActivePaymentPlan,
  getAccountWithSettings,
  getHoldPolicy,
  getAccountState,
  lockAccount,
  scheduleAutopayRun,
} from "@/lib/features/billing";
import { getCustomerCasePath } from "@/lib/features/cases";
import {
  findUnknownPaymentCaseReference,
  getNextAutopayCharge,
  getPaymentPath,
  type Autopay,
} from "@/lib/features/payments";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { UserActor } from "@/lib/platform/context/actor";
import type { AppContext, CommandContext, RootContext } from "@/lib/platform/context/app-context";
import { SUCCESS, toFailure, toSuccess, type Result } from "@/lib/shared/result";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { SECOND_MS } from "@/lib/shared/time/units";
import type { ChargeFault } from "./fake-stripe-state";
import { postToDemoStripe } from "./post-to-demo-stripe";

/** Workers poll for jobs every second. */
const CHARGE_TIMEOUT_MS = 10 * SECOND_MS;
const POLL_INTERVAL_MS = 200;

const NOTHING_TO_CHARGE = toFailure(
  "BAD_REQUEST",
  "Nothing was taken: the plan is over, or the account is on hold.",
);

export async function findUserAutopay({
  db,
  actor,
}: AppContext<UserActor | null>): Promise<Autopay | null> {
  return (
    actor &&
    db.autopay.findFirst({
      where: { state: "on", consent: { path: ["userId"], equals: actor.id } },
    })
  );
}

/** Sets the next charge's `chargeOn` to today, and schedules an immediate run. */
async function scheduleChargeToday(
  { db, now }: CommandContext<unknown>,
  autopay: Autopay,
): Promise<Result> {
  const { accountId } = autopay;
  await lockAccount(db, accountId);
  const { account, business } = await getAccountWithSettings(db, accountId);
  const plan = await findActivePaymentPlan(db, accountId);
  if (!plan || getHoldPolicy(account).autopay !== "continue") return NOTHING_TO_CHARGE;
  const today = getLocalDate(now, business.timeZone);
  const installments = getAccountState(account, today).plan?.installments ?? [];
  const charge = getNextAutopayCharge(installments, autopay, today, business.currency);
  if (!charge) return NOTHING_TO_CHARGE;
  await db.autopay.update({
    where: { accountId },
    data: { notice: { ...charge, chargeOn: today } },
  });
  await scheduleAutopayRun(db, accountId, now);
  return SUCCESS;
}

/** Polls until the charge that starts after `now` ends or opens a case, and returns its page's path. */
async function waitForChargePath(
  { db, now }: AppContext<unknown>,
  accountId: string,
): Promise<string> {
  while (Date.now() < now + CHARGE_TIMEOUT_MS) {
    await sleep(POLL_INTERVAL_MS);
    const reference = await findUnknownPaymentCaseReference(db, accountId);
    if (reference !== null) return getCustomerCasePath(reference);
    const charge = await db.payment.findFirst({
      where: {
        accountId,
        kind: "autopay",
        state: { in: ["moved", "failed"] },
        createdAt: { gte: new Date(now) },
      },
    });
    if (charge) return getPaymentPath(charge.id);
  }
  return "/billing";
}

/** Runs the actor's next autopay charge now, with `fault` injected. Returns the result page's path. */
export async function advanceAutopayCharge(
  context: RootContext<UserActor | null>,
  fault: ChargeFault,
): Promise<Result<string>> {
  const autopay = await findUserAutopay(context);
  if (!autopay) return toFailure("BAD_REQUEST", "Turn on autopay first.");
  if ((await findUnknownPaymentCaseReference(context.db, autopay.accountId)) !== null)
    return toFailure("BAD_REQUEST", "The last payment is still unknown, so no other is taken.");
  await postToDemoStripe("fault", { fault });
  try {
    const result = await executeCommand(context, (command) =>
      scheduleChargeToday(command, autopay),
    );
    return result.ok ? toSuccess(await waitForChargePath(context, autopay.accountId)) : result;
  } finally {
    await postToDemoStripe("fault", { fault: "none" });
  }
}
