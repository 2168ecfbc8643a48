import {
  buildOfferSummary,
  previewPlanTerms,
  type AccountWithSettings,
} from "@/lib/features/billing";
import { getSettings } from "@/lib/platform/settings/business-settings";
import type { ToolContext } from "@/lib/runtime/tools/tool";
import type { JsonObject } from "@/lib/shared/json";
import { parseMoney, toMajorUnits } from "@/lib/shared/money/money";
import { parseZipCode } from "@/lib/shared/text/parse-digits";
import { addDays, getLocalDate } from "@/lib/shared/time/calendar-date";
import { getSampleReference, type ToolSimulator } from "./simulator";

const SAMPLE_BALANCE_MINOR = 1200_00;

/** Lets a scenario cover a failed verification. Any other well-formed value verifies. */
const FAILING_ZIP = "00000";

/** A fictional account with the business's real plan rules. */
async function getSampleAccountSnapshot(context: ToolContext): Promise<AccountWithSettings> {
  return {
    business: await getSettings(context),
    account: {
      id: "simulation",
      firstName: "Alex",
      lastName: "Sample",
      last4: "0000",
      email: null,
      phone: null,
      balanceMinor: SAMPLE_BALANCE_MINOR,
      minimumMonthlyMinor: null,
      holds: [],
      hasZip: true,
      hasContactStop: false,
      activePlanReference: null,
      allocation: {
        balanceMinor: SAMPLE_BALANCE_MINOR,
        payableMinor: SAMPLE_BALANCE_MINOR,
        outsidePlanMinor: SAMPLE_BALANCE_MINOR,
        disputedMinor: 0,
        insurancePendingMinor: 0,
        creditMinor: 0,
        amountsDue: [{ dueDate: null, amountMinor: SAMPLE_BALANCE_MINOR }],
        plan: null,
        chargeCount: 1,
      },
    },
  };
}

function toScalar(value: unknown): string | number {
  return typeof value === "string" || typeof value === "number" ? value : 0;
}

function simulateCustomerRequest(nextStep: string): JsonObject {
  return { recorded: true, reference: getSampleReference("REQ"), next_step: nextStep };
}

export const billingSimulators: Record<string, ToolSimulator> = {
  async verify_identity({ zip }, context) {
    if (zip !== undefined && parseZipCode(toScalar(zip)) === FAILING_ZIP) {
      const nextStep = "Those details could not be confirmed. Check them and try again.";
      return { verified: false, next_step: nextStep };
    }
    const offers = buildOfferSummary(await getSampleAccountSnapshot(context), context.now);
    return { verified: true, ...offers, actions: { situation: "negotiation" } };
  },

  async account_summary(_input, context) {
    const snapshot = await getSampleAccountSnapshot(context);
    const offers = buildOfferSummary(snapshot, context.now);
    const date = addDays(getLocalDate(context.now, snapshot.business.timeZone), -60);
    return { ...offers, recent_items: [{ date, description: "Services", amount: offers.balance }] };
  },

  async record_agreement(input, context) {
    const terms = previewPlanTerms(await getSampleAccountSnapshot(context), input, context.now);
    if (!terms.ok) return { recorded: false, next_step: terms.error.message };
    return {
      recorded: true,
      reference: getSampleReference("AGR"),
      ...terms.data,
      actions: { resolve_situation: "negotiation" },
    };
  },

  async pay({ amount }, context) {
    const { currency } = await getSettings(context);
    const amountMinor = parseMoney(toScalar(amount), currency);
    if (amountMinor === null || amountMinor > SAMPLE_BALANCE_MINOR)
      return { link_sent: false, next_step: "Give an amount up to the balance." };
    return {
      link_sent: true,
      amount: toMajorUnits(amountMinor || SAMPLE_BALANCE_MINOR, currency),
      paid: false,
      next_step: "A link to pay is on its way to the email address on file.",
    };
  },

  reschedule_installment: ({ new_date: dueDate }) => ({
    rescheduled: true,
    reference: getSampleReference("AGR"),
    due_date: dueDate,
  }),
  record_dispute: () => simulateCustomerRequest("Someone will look into it and answer you."),
  request_hardship: () => simulateCustomerRequest("Someone will ask what you can afford."),
  request_callback: () => simulateCustomerRequest("Someone will call you during opening hours."),
  stop_contact: () => ({ recorded: true, next_step: "We will stop contacting you about bills." }),
  stop_autopay: () => ({ stopped: true, next_step: "Autopay is off. Your plan still stands." }),
};
