// Transactions overlap only on a PostgreSQL server.
import { expect } from "vitest";
import { isPostgresServer } from "@/tests/support/database";
import { test } from "@/tests/support/fixtures";
import {
  createRuntimeClient,
  getOptionLabels,
  getResultCode,
  stripResultMetadata,
} from "@/tests/support/runtime-client";
import { withNewSession } from "@/tests/support/sign-up";
import { bookCheckup, CHECKUP_INPUT, configureBusiness, TUESDAY } from "./fixtures";

/** Invokes each `[client, tool, input]` up to its preview, then confirms all concurrently. */
async function confirmConcurrently(attempts) {
  const previews = await Promise.all(
    attempts.map(([client, tool, input]) => client.invoke(tool, input)),
  );
  return Promise.all(attempts.map(([client], index) => client.confirm(previews[index])));
}

const buildBookingAttempts = (customer, inputs) =>
  Promise.all(
    inputs.map(async (input) => [
      await customer("Other Customer"),
      "book",
      { ...CHECKUP_INPUT, ...input },
    ]),
  );

const listSortedOutcomes = (results) => results.map(getResultCode).sort();
const buildExpectedOutcomes = (count) => ["completed", ...Array(count - 1).fill("needs_selection")];
const createSecondDeviceClient = (app, { actor }) =>
  createRuntimeClient(app.runtime, withNewSession(actor));

test.runIf(isPostgresServer)(
  "ten confirms for one provider at 10:00 make one booking",
  async ({ customer, db }) => {
    const results = await confirmConcurrently(
      await buildBookingAttempts(customer, Array(10).fill({})),
    );
    expect(listSortedOutcomes(results)).toEqual(buildExpectedOutcomes(10));
    expect(await db.appointment.count()).toBe(1);
    expect(await db.job.count()).toBe(1);
  },
);

test.runIf(isPostgresServer)(
  "ten confirms at overlapping times make one booking",
  async ({ customer, db }) => {
    await configureBusiness(db, { durationMinutes: 60, stepMinutes: 5 });
    const times = Array.from({ length: 10 }, (_, index) => ({ time: `10:${10 + 5 * index}` }));
    expect(
      listSortedOutcomes(await confirmConcurrently(await buildBookingAttempts(customer, times))),
    ).toEqual(buildExpectedOutcomes(10));
    expect(await db.appointment.count()).toBe(1);
  },
);

test.runIf(isPostgresServer)(
  "three confirms for two free providers get one each, or choices",
  async ({ customer }) => {
    await bookCheckup(await customer("Early Bird"));
    const results = await confirmConcurrently(
      await buildBookingAttempts(customer, Array(3).fill({ provider: "any" })),
    );
    const providers = results.flatMap(({ data }) => data?.appointment.provider ?? []);
    expect(providers.sort()).toEqual(["Dr. Chen", "Dr. Okafor"]);
    expect(getOptionLabels(results.find(({ data }) => !data))).not.toContain("10:00 AM");
  },
);

test.runIf(isPostgresServer)(
  "a double click books once, and both clicks get the receipt",
  async ({ customer, db }) => {
    const jordan = await customer("Jordan Lee");
    const preview = await jordan.invoke("book", { ...CHECKUP_INPUT, provider: "any" });
    const [first, second] = await Promise.all([jordan.confirm(preview), jordan.confirm(preview)]);
    expect(getResultCode(first)).toBe("completed");
    expect(stripResultMetadata(second)).toEqual(stripResultMetadata(first));
    expect(await db.appointment.count()).toBe(1);
  },
);

test.runIf(isPostgresServer).for([
  ["a customer", undefined, 1],
  ["someone new", "Mia Lee", 2],
])(
  "%s is not booked twice at once from two devices",
  async ([, name, people], { app, customer }) => {
    const jordan = await customer("Jordan Lee");
    const results = await confirmConcurrently([
      [jordan, "book", { ...CHECKUP_INPUT, name }],
      [createSecondDeviceClient(app, jordan), "book", { ...CHECKUP_INPUT, name, provider: "Chen" }],
    ]);
    expect(listSortedOutcomes(results)).toEqual(buildExpectedOutcomes(2));
    expect(await app.db.person.count()).toBe(people);
  },
);

test.runIf(isPostgresServer)(
  "of a move and a cancellation at once, one happens",
  async ({ app, customer, db }) => {
    const jordan = await customer("Jordan Lee");
    await bookCheckup(jordan);
    const results = await confirmConcurrently([
      [jordan, "reschedule", { date: TUESDAY, time: "14:00" }],
      [createSecondDeviceClient(app, jordan), "cancel_appointment", {}],
    ]);
    expect(listSortedOutcomes(results)).toEqual(["TOOL_REJECTED", "completed"]);

    const stored = await db.appointment.findFirstOrThrow({ include: { reservations: true } });
    const { status } = results.find(({ data }) => data).data.appointment;
    expect(stored).toMatchObject({ status, revision: 1 });
    expect(stored.reservations).toHaveLength(status === "booked" ? 2 : 0);
  },
);

test.runIf(isPostgresServer)(
  "of two moves to one time, the loser keeps its old time",
  async ({ customer, db }) => {
    const [one, other] = [await customer("Jordan Lee"), await customer("Sam Patel")];
    await bookCheckup(one);
    await bookCheckup(other, { time: "11:00" });
    const buildRescheduleAttempt = (client) => [
      client,
      "reschedule",
      { date: TUESDAY, time: "14:00" },
    ];
    expect(
      listSortedOutcomes(
        await confirmConcurrently([buildRescheduleAttempt(one), buildRescheduleAttempt(other)]),
      ),
    ).toEqual(buildExpectedOutcomes(2));
    expect(await db.reservation.count()).toBe(4);
  },
);
