import assert from "node:assert/strict";
import { findSlots } from "@/lib/features/booking/availability/find-slots";
import { measureInterleaved } from "../measure";
import type { Report, Suite } from "../suite";
import { generateClinic } from "./generate-clinic";
import { findSlotsWithLuxon } from "./luxon-slots";

// Luxon takes seconds at ten times the size, so those get fewer rounds.
const SIZES = [
  { providers: 20, days: 60, rounds: 15, warmUpRounds: 5 },
  { providers: 200, days: 60, rounds: 3, warmUpRounds: 0 },
  { providers: 20, days: 600, rounds: 3, warmUpRounds: 0 },
];

export const slotsSuite: Suite = {
  name: "slots",
  async run() {
    const report: Report = { tables: [], targets: [] };
    for (const { providers, days, ...sampling } of SIZES) {
      const query = generateClinic(providers, days);
      const slots = findSlots(query);
      assert.deepEqual(slots, findSlotsWithLuxon(query));

      const timings = await measureInterleaved(
        { Duebook: () => findSlots(query), luxon: () => findSlotsWithLuxon(query) },
        sampling,
      );
      const size = `${providers} providers over ${days} days`;
      const bookings = query.schedules.flatMap((schedule) => schedule.reserved).length;
      report.tables.push({
        title: `${size}: ${bookings} bookings, ${slots.length} labelled slots`,
        columns: ["Version", "Median ms", "p99 ms", "Samples"],
        rows: Object.entries(timings).map(([name, { medianMs, p99Ms, samples }]) => [
          name,
          medianMs,
          p99Ms,
          samples,
        ]),
      });
      report.targets.push({
        name: `times as fast as luxon, ${size}`,
        value: timings.luxon.medianMs / timings.Duebook.medianMs,
        atLeast: 10,
      });
    }
    return report;
  },
};
