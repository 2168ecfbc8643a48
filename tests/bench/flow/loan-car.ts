import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { request } from "undici";
import { DATE, type FlowOptions } from "./implementation";

export type LoanCarSteps = ReturnType<typeof createLoanCarSteps>;

/** The flow's own work, written by hand for the peers. It uses Duebook's HTTP client. */
export function createLoanCarSteps({ apiUrl, customer }: FlowOptions) {
  return {
    ask: () => ({ status: "needs_input", missing: ["/date"] }),

    async offer({ date }) {
      const { body } = await request(`${apiUrl}/cars?date=${date}`);
      const { cars } = (await body.json()) as { cars: object[] };
      const options = cars.map((car) => ({ id: randomUUID(), ...car }));
      return { status: "needs_selection", date, options };
    },

    preview({ date, options }, { choice }) {
      const car = options.find(({ id }) => id === choice);
      return { status: "needs_confirmation", id: randomUUID(), date, car };
    },

    async reserve({ id, car }, { confirmationId }) {
      assert.equal(confirmationId, id);
      const { body } = await request(`${apiUrl}/reservations`, {
        method: "POST",
        headers: { "content-type": "application/json", "idempotency-key": id },
        body: JSON.stringify({ car_token: car.token, customer }),
      });
      return { status: "completed", data: await body.json() };
    },
  };
}

/** Picks the step that a stored state is waiting for. */
export function advanceFlow(steps: LoanCarSteps, state: any, message: any) {
  if (!state) return steps.ask();
  if (state.status === "needs_input") return steps.offer(message);
  if (state.status === "needs_selection") return steps.preview(state, message);
  return steps.reserve(state, message);
}

/** The customer's side of a peer's flow. */
export async function runFourTurns(turn: (sessionId: string, message: object) => Promise<any>) {
  const sessionId = randomUUID();
  await turn(sessionId, {});
  const offer = await turn(sessionId, { date: DATE });
  const preview = await turn(sessionId, { choice: offer.options[1].id });
  const result = await turn(sessionId, { confirmationId: preview.id });
  assert.equal(result.status, "completed");
}
