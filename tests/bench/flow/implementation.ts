export const POOL_SIZE = 16;
export const DATE = "2030-03-04";

export interface FlowOptions {
  databaseUrl: string;
  apiUrl: string;
  /** Sent with each reservation, so that the API can count them per implementation. */
  customer: string;
}

export interface FlowImplementation {
  /** Four turns in a new session: asked for a date, offered cars, shown a preview, booked. */
  runFlow(): Promise<void>;
  close(): Promise<void>;
}

export type ImplementationFactory = (flowOptions: FlowOptions) => Promise<FlowImplementation>;
