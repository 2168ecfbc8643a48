import { z } from "zod";
import { formatDate } from "@/lib/shared/time/format-time";
import type { JsonServerResponse } from "../json-server";
import { SampleApiFault, type SampleApiState, type SampleRecord } from "./state";

interface SampleRequest {
  method: string;
  url: URL;
  key: string;
  body: unknown;
}

const PARKING_SPACES = [
  "Space 1, by the door",
  "Space 2, step-free",
  "Space 3, with a charger",
  "Space 4",
  "Space 5",
];

const ReservationBody = z.object({ token: z.string(), customer: z.string() });
const OrderBody = z.object({ strength: z.string(), quantity: z.number(), customer: z.string() });

function toReceiptResponse({ number, what }: SampleRecord): JsonServerResponse {
  return { status: 200, body: { number, details: what } };
}

/** Not idempotent: a repeated request inserts a second record. */
function insertRecord(
  state: SampleApiState,
  fields: Omit<SampleRecord, "number" | "receivedAt">,
): JsonServerResponse {
  const { fault } = state;
  state.fault = "none";
  if (fault === "lose_request") return "hang_up";
  const record = {
    ...fields,
    number: `No. ${1001 + state.records.length}`,
    receivedAt: Date.now(),
  };
  state.records.push(record);
  return fault === "lose_reply" ? "hang_up" : toReceiptResponse(record);
}

/** Routes a request to the sample parking and order APIs. Mutates `state`. */
export function handleSampleRequest(
  state: SampleApiState,
  { method, url, key, body }: SampleRequest,
): JsonServerResponse {
  const isTaken = (token: string): boolean =>
    state.records.some((record) => record.token === token);
  switch (`${method} ${url.pathname}`) {
    case "GET /spaces": {
      const spaces = PARKING_SPACES.map((label) => ({
        label,
        token: `${label} on ${url.searchParams.get("date")}`,
      }));
      return { status: 200, body: { spaces: spaces.filter(({ token }) => !isTaken(token)) } };
    }
    case "POST /reservations": {
      const { token, customer } = ReservationBody.parse(body);
      const [space, date = ""] = token.split(" on ");
      return isTaken(token)
        ? { status: 409 }
        : insertRecord(state, { what: `${space}, ${formatDate(date)}`, token, customer, key });
    }
    case "GET /reservations": {
      const record = state.records.find(
        (candidate) => candidate.key === url.searchParams.get("key"),
      );
      return record ? toReceiptResponse(record) : { status: 404 };
    }
    case "POST /orders": {
      const { strength, quantity, customer } = OrderBody.parse(body);
      return insertRecord(state, {
        what: `${quantity} × whitening kit, ${strength}`,
        customer,
        key,
      });
    }
    case "PUT /fault":
      state.fault = z.object({ fault: SampleApiFault }).parse(body).fault;
      return { status: 200, body: {} };
    default:
      return { status: 404 };
  }
}
