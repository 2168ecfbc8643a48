import { z } from "zod";
import { defineJsonFile } from "../json-file";

/** The fault for the next write. Both faults close the connection without a response. */
export const SampleApiFault = z.enum(["none", "lose_reply", "lose_request"]);
export type SampleApiFault = z.infer<typeof SampleApiFault>;

export interface SampleRecord {
  number: string;
  what: string;
  customer: string;
  key: string;
  /** Identifies the reserved parking space and date. */
  token?: string;
  receivedAt: number;
}

export interface SampleApiState {
  /** Persisted, because the lookup URL stored with an open case includes it. */
  port: number;
  fault: SampleApiFault;
  records: SampleRecord[];
}

export const sampleApiFile = defineJsonFile<SampleApiState>("sample-api.json", {
  port: 0,
  fault: "none",
  records: [],
});

export function getSampleApiUrl({ port }: SampleApiState): string {
  return `http://127.0.0.1:${port}`;
}

/** Sets `fault` over HTTP, because only the API's process may write `sampleApiFile`. */
export async function setSampleApiFault(dataDir: string, fault: SampleApiFault): Promise<void> {
  const url = `${getSampleApiUrl(await sampleApiFile.load(dataDir))}/fault`;
  const response = await fetch(url, { method: "PUT", body: JSON.stringify({ fault }) });
  if (!response.ok) throw new Error(`PUT ${url} returned status ${response.status}.`);
}
