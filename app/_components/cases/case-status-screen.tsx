import { isDeepStrictEqual } from "node:util";
import { isCardCharge } from "@/app/_components/billing/payment-display";
import { PhoneLink } from "@/app/_components/business-details";
import type { IconName } from "@/app/_components/icon";
import { JsonView } from "@/app/_components/result/json-view";
import type { Screen } from "@/app/_components/screen";
import { Section } from "@/app/_components/section";
import type { PageContext } from "@/app/_server/define-page";
import {
  findCustomerCase,
  getCaseApprover,
  getCustomerCaseMessage,
  getExecutionSuccess,
  type ExecutionCaseRecord,
} from "@/lib/features/cases";
import { findExecutionPayment, getPaymentPath } from "@/lib/features/payments";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { AutoRefresh } from "../auto-refresh";

const CASE_STATE_ICONS = {
  open: "clock",
  happened: "check",
  did_not_happen: "cross",
} satisfies Record<ExecutionCaseRecord["state"], IconName>;

/** Most automatic settlements happen within this time of `openedAt`. */
const FAST_REFRESH_WINDOW_MS = 10 * MINUTE_MS;

/** Renders a case's current state for its customer. Null if it belongs to another actor. */
export async function renderCaseStatusScreen(
  { app, context, business }: PageContext,
  reference: string,
): Promise<Screen | null> {
  const record = await findCustomerCase(context, reference);
  if (!record) return null;
  const { state, execution, title } = record;
  const { heading, advice } = getCustomerCaseMessage(state, execution);
  const outcome = getExecutionSuccess(execution);
  // A payment has its own receipt page, and is retried from the billing page.
  const payment = await findExecutionPayment(context, execution.id);
  const isPayment = payment !== null && isCardCharge(payment);
  const receipt = state === "happened" && outcome && !payment ? outcome.data : null;
  const canRetry =
    state === "did_not_happen" &&
    getCaseApprover(execution) === "customer" &&
    (isPayment || app.catalog.tools.has(execution.toolId));
  return {
    title: heading,
    icon: CASE_STATE_ICONS[state],
    lead: <span role="status">{advice}</span>,
    content: (
      <>
        <p>
          Your reference is <strong>{record.reference}</strong>.{" "}
          {state === "open" &&
            "This page updates itself. You can also close it: we will email you."}
        </p>
        <Section title={title}>
          <JsonView data={execution.preview} timeZone={business.timeZone} />
        </Section>
        {receipt !== null && !isDeepStrictEqual(receipt, execution.preview) && (
          <Section title="Your receipt">
            <JsonView data={receipt} timeZone={business.timeZone} />
          </Section>
        )}
        <div className="actions">
          {canRetry && (
            <a href={isPayment ? "/billing#pay" : `/tools/${execution.toolId}`} className="button">
              Ask again
            </a>
          )}
          {isPayment && state === "happened" && (
            <a href={getPaymentPath(payment.id)} className="button">
              See your receipt
            </a>
          )}
          <a href="/" className="button-plain">
            Go to the home page
          </a>
        </div>
        {business.phone && (
          <p className="text-muted">
            Questions? Call <PhoneLink phone={business.phone} /> and give your reference.
          </p>
        )}
        {state === "open" && (
          <AutoRefresh
            everySeconds={context.now - record.openedAt.getTime() < FAST_REFRESH_WINDOW_MS ? 2 : 15}
          />
        )}
      </>
    ),
  };
}
