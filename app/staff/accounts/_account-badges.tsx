import type { ReactNode } from "react";
import { Badge } from "@/app/_components/badge";
import { HOLD_KIND_LABELS, type AccountSnapshot } from "@/lib/features/billing";

export function HoldBadges({ account }: { account: AccountSnapshot }): ReactNode {
  const kinds = new Set(account.holds.map(({ kind }) => kind));
  if (account.hasContactStop) kinds.add("stop_contact");
  return [...kinds].map((kind) => (
    <Badge key={kind} tone="caution">
      {HOLD_KIND_LABELS[kind]}
    </Badge>
  ));
}

export function AccountBadges({ account }: { account: AccountSnapshot }): ReactNode {
  return (
    <>
      {account.activePlanReference !== null && <Badge tone="accent">On a plan</Badge>}
      <HoldBadges account={account} />
    </>
  );
}
