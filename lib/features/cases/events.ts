import { z } from "zod";
import { CheckResult } from "@/lib/platform/db/generated/enums";
import { defineEvent } from "@/lib/platform/events/domain-event";

// The subject of each event is the case's reference. `note` is absent if evidence was the cause.

export const CaseOutcome = z.enum(["happened", "did_not_happen"], "Choose whether it happened.");
export type CaseOutcome = z.infer<typeof CaseOutcome>;

export const caseOpened = defineEvent("case.opened", z.object({}));

/** `assignee` is a staff member's name, or null for nobody. */
export const caseAssigned = defineEvent(
  "case.assigned",
  z.object({ assignee: z.string().nullable() }),
);

export const caseNoted = defineEvent("case.noted", z.object({}));

/** Emitted only if `result` differs from the previous check's. */
export const caseChecked = defineEvent("case.checked", z.object({ result: z.enum(CheckResult) }));

export const caseResolved = defineEvent(
  "case.resolved",
  z.object({ outcome: CaseOutcome, note: z.string().optional() }),
);

export const caseReopened = defineEvent("case.reopened", z.object({ note: z.string().optional() }));

export const caseClosed = defineEvent("case.closed", z.object({ note: z.string() }));

export const caseEscalated = defineEvent("case.escalated", z.object({}));
