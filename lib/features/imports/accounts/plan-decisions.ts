// Converts the owner's choice on a review into an `AccountChange`.
import { z } from "zod";
import { getDefaultDueDate } from "@/lib/features/billing";
import type { CommandContext } from "@/lib/platform/context/app-context";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { diffCharges, type FileDates } from "./diff-charges";
import { ReportedAccount, REVIEW_REASONS } from "../import-report";
import { loadStoredAccounts, type StoredAccount } from "./stored-account";
import type { AccountChange } from "./write-changes";

/**
 * `keep` leaves the balance. `post` posts `withheldMinor`, because the file includes the local
 * entries. `adjust` posts `changeMinor`, because it omits them.
 */
export type ReviewChoice = "keep" | "post" | "adjust";

/** The `FileCharge` array of a review. Null unless the file's balance waits for the decision. */
const PendingCharges = z
  .array(
    z.object({
      reference: z.string().nullable(),
      description: z.string(),
      serviceDate: z.string(),
      dueDate: z.string().nullable(),
      amountMinor: z.int(),
      insuranceMinor: z.int(),
      patientName: z.string().nullable(),
      isBucket: z.boolean().optional(),
      isEstimateUnknown: z.boolean().optional(),
    }),
  )
  .nullable();

export const ImportReviewView = ReportedAccount.extend({
  accountId: z.string(),
  importId: z.string(),
  asOf: z.string(),
  /** The difference if the file omits every local entry. Null unless it is a further choice. */
  changeMinor: z.int().nullable(),
  charges: PendingCharges,
  reasons: z.array(z.enum(REVIEW_REASONS)),
  decidedBy: z.string().nullable(),
});
export type ImportReviewView = z.infer<typeof ImportReviewView>;

function planDecision(
  stored: StoredAccount,
  { withheldMinor, changeMinor, fileMinor, charges, reasons }: ImportReviewView,
  choice: ReviewChoice,
  dates: FileDates,
): AccountChange[] {
  const { history } = stored;
  if (!history) return [];
  if (fileMinor === null) {
    if (choice !== "post") return [];
    const diff = diffCharges(stored, [], withheldMinor, dates);
    return [{ diff, history: { ...history, baseline: diff.baseline } }];
  }
  if (!charges) return [];

  const postedMinor = { keep: 0, post: withheldMinor, adjust: changeMinor ?? 0 }[choice];
  const declinedMinor = withheldMinor - postedMinor;
  const isAgreed = declinedMinor === 0;
  const planned = diffCharges(stored, charges, postedMinor, dates);
  const isRejected = choice === "keep" && !isAgreed;
  // Entries that cancel out would still change what a live plan covers.
  const isSkipped = postedMinor === 0 && stored.hasLivePlan && planned.entries.length > 0;
  const diff = isRejected || isSkipped ? null : planned;
  // A later file's change is measured from this file, unless the owner rejected it as outdated.
  const isOutdated = isRejected && reasons.includes("old_file");
  const { paidAgreedMinor, paidAtDateMinor } = history;
  return [
    {
      diff,
      history: {
        ...history,
        paidAgreedMinor: Math.max(paidAgreedMinor, isAgreed ? paidAtDateMinor : 0),
        declinedMinor: isAgreed ? null : declinedMinor,
        baseline: isOutdated ? history.baseline : planned.baseline,
      },
    },
  ];
}

/** The caller holds the lock of each review's account. */
export async function planDecisions(
  { db, now }: CommandContext,
  reviews: ImportReviewView[],
  choice: ReviewChoice,
): Promise<AccountChange[]> {
  const defaultDueDate = getDefaultDueDate(await readSettings(db), now);
  const changes: AccountChange[][] = [];
  for (const [asOf, group] of Map.groupBy(reviews, (review) => review.asOf)) {
    const storedById = await loadStoredAccounts(
      db,
      group.map(({ accountId }) => accountId),
      asOf,
    );
    for (const review of group) {
      const stored = storedById.get(review.accountId);
      if (stored) changes.push(planDecision(stored, review, choice, { asOf, defaultDueDate }));
    }
  }
  return changes.flat();
}
