import type { ReactNode } from "react";
import { Notice } from "@/app/_components/notice";
import { findCustomerCase, getCustomerCasePath } from "@/lib/features/cases";
import { getPaymentPath, type Payment } from "@/lib/features/payments";
import type { AppContext } from "@/lib/platform/context/app-context";
import { formatMoney } from "@/lib/shared/money/money";

/** Links to the case only if the actor owns it. It can belong to a call or another user. */
export async function renderUnknownPaymentNotice(
  context: AppContext,
  reference: string,
): Promise<ReactNode> {
  return (
    <Notice tone="caution">
      <p>
        We are checking whether a payment went through, and will take no other until we know.{" "}
        {(await findCustomerCase(context, reference)) ? (
          <a
            href={getCustomerCasePath(reference)}
            className="font-medium underline underline-offset-4"
          >
            Follow {reference}
          </a>
        ) : (
          `The reference is ${reference}.`
        )}
      </p>
    </Notice>
  );
}

export function UnfinishedPaymentNotice({
  payment: { id, state, amountMinor },
  currency,
}: {
  payment: Payment;
  currency: string;
}): ReactNode {
  const amount = formatMoney(amountMinor, currency);
  const action = amountMinor === 0 ? "save a card" : `pay ${amount}`;
  return (
    <Notice>
      <p>
        {state === "open"
          ? `You began to ${action}, and have not finished.`
          : `A payment of ${amount} is on its way. The balance will fall when it arrives.`}{" "}
        <a href={getPaymentPath(id)} className="link whitespace-nowrap">
          {state === "open" ? "Finish it" : "See the payment"}
        </a>
      </p>
    </Notice>
  );
}
