import { PAYMENT_METHOD_LABELS } from "@/lib/features/billing";
import {
  DESK_METHODS,
  filterByMethod,
  STRIPE_METHODS,
  type TakingsEntry,
  type TakingsMethod,
} from "@/lib/features/reports";

export const TAKINGS_METHOD_LABELS = {
  ...PAYMENT_METHOD_LABELS,
  autopay: "Autopay",
  insurance: "Insurers",
} satisfies Record<TakingsMethod, string>;

/** One line of a table of takings. `key` is the value of the `rows` parameter that opens it. */
export interface TakingsGroup {
  key: string;
  label: string;
  entries: TakingsEntry[];
}

interface TakingsGroups {
  desk: TakingsGroup;
  stripe: TakingsGroup;
  insurance: TakingsGroup;
  deskMethods: TakingsGroup[];
  stripeMethods: TakingsGroup[];
  staff: TakingsGroup[];
}

export function groupTakings(entries: TakingsEntry[]): TakingsGroups {
  const toMethodGroup = (method: TakingsMethod): TakingsGroup => ({
    key: method,
    label: TAKINGS_METHOD_LABELS[method],
    entries: filterByMethod(entries, [method]),
  });
  const deskEntries = filterByMethod(entries, DESK_METHODS);
  const staff = [...Map.groupBy(deskEntries, ({ takenBy }) => takenBy?.id ?? "none")].map(
    ([id, staffEntries]) => ({
      key: `staff-${id}`,
      label: staffEntries[0]?.takenBy?.name ?? "Not recorded",
      entries: staffEntries,
    }),
  );
  return {
    desk: { key: "desk", label: "At the desk", entries: deskEntries },
    stripe: {
      key: "stripe",
      label: "Through Stripe",
      entries: filterByMethod(entries, STRIPE_METHODS),
    },
    insurance: { ...toMethodGroup("insurance"), label: "From insurers" },
    deskMethods: DESK_METHODS.map(toMethodGroup),
    stripeMethods: STRIPE_METHODS.map(toMethodGroup),
    staff: staff.sort((left, right) => left.label.localeCompare(right.label)),
  };
}

export function findTakingsGroup(entries: TakingsEntry[], key: string): TakingsGroup | undefined {
  const { desk, stripe, insurance, deskMethods, stripeMethods, staff } = groupTakings(entries);
  return [desk, stripe, insurance, ...deskMethods, ...stripeMethods, ...staff].find(
    (group) => group.key === key,
  );
}
