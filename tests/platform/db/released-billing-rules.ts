// How version 0.1.0 calculated a plan's progress and reminders, as the oracle for the upgrade.
import { sumAmounts } from "@/lib/shared/money/sum-amounts";
import { getLocalDate } from "@/lib/shared/time/calendar-date";

const toLocalDate = (at: Date) => getLocalDate(at.getTime(), "America/New_York");

/** The entry that a correction or a refund reverses, or else `entry`. */
function findOriginalEntry(entry, entries) {
  if (entry.correctsId)
    return findOriginalEntry(
      entries.find(({ id }) => id === entry.correctsId),
      entries,
    );
  if (entry.type !== "refund") return entry;
  const payments = entries.filter(({ type, amountMinor }) => type === "payment" && amountMinor < 0);
  const [source, chargeId] = entry.sourceKey.split(":");
  const payment =
    source === "processor"
      ? payments.find(({ sourceKey }) => sourceKey.startsWith(`processor:${chargeId}:`))
      : payments.findLast(({ recordedAt }) => recordedAt <= entry.recordedAt);
  return payment ?? entry;
}

/** `entries` is in the order of `recordedAt`. */
export function calculateReleasedPaidMinor({ createdAt, endedAt, totalMinor }, entries) {
  const recorded = entries.filter(({ recordedAt }) => endedAt === null || recordedAt <= endedAt);
  const planEntries = recorded.filter(
    (entry) =>
      ["payment", "refund"].includes(entry.type) &&
      findOriginalEntry(entry, recorded).recordedAt > createdAt,
  );
  return Math.min(
    totalMinor,
    Math.max(0, -sumAmounts(planEntries), totalMinor - sumAmounts(recorded)),
  );
}

/** The date from which overdue reminders were counted, or null if there were none. */
export function findReleasedOverdueDate({ dueDate: billDate, plans, entries }) {
  const plan = plans.at(-1);
  if (plan?.status === "live" || sumAmounts(entries) <= 0) return null;
  const endedOn = plan ? toLocalDate(plan.endedAt) : "";
  let dueDate = [billDate ?? "", endedOn].sort()[1];
  if (plan?.status === "completed" && (billDate ?? "") <= endedOn) {
    const reversals = entries.filter((entry) => {
      const { recordedAt, amountMinor } = findOriginalEntry(entry, entries);
      return entry.recordedAt > plan.createdAt && recordedAt <= plan.createdAt && amountMinor < 0;
    });
    if (sumAmounts(reversals) <= 0) return null;
    dueDate = [dueDate, toLocalDate(reversals.at(-1).recordedAt)].sort()[1];
  }
  const isSuperseded = entries.some(
    ({ type, effectiveDate }, index) =>
      index > 0 &&
      type === "charge" &&
      effectiveDate > dueDate &&
      sumAmounts(entries.slice(0, index)) <= 0,
  );
  return dueDate === "" || isSuperseded ? null : dueDate;
}

/** Whether `entry`, the last of `entries`, reopened the completed `plan`. */
export function shouldReopenReleasedPlan(plan, entry, entries) {
  const { amountMinor, recordedAt } = findOriginalEntry(entry, entries);
  return (
    entry.amountMinor > 0 &&
    amountMinor < 0 &&
    recordedAt > plan.createdAt &&
    recordedAt <= plan.endedAt &&
    calculateReleasedPaidMinor({ ...plan, endedAt: null }, entries) < plan.totalMinor
  );
}
