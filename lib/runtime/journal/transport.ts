import type { DbTransaction } from "@/lib/platform/db/client";
import type { Json } from "@/lib/shared/json";
import type { ToolFailure, ToolResult, ToolSuccess } from "../tools/tool";

/** The result of a send. `reason` is shown to staff, and must contain no secret. */
export type TransportSendResult =
  | { kind: "happened"; output: ToolSuccess }
  /** Accepted but unfinished. `output` has the next step, and the lock key stays held. */
  | { kind: "pending"; output: ToolSuccess }
  /** Only if the remote system certainly wrote nothing. */
  | { kind: "refused"; failure: ToolFailure }
  | { kind: "unknown"; reason: string };

export type TransportLookupResult =
  | { kind: "found"; output: ToolSuccess }
  | { kind: "not_found" }
  /** The write did not happen, and no later send can succeed. */
  | { kind: "fenced"; failure: ToolFailure }
  | { kind: "pending"; reason: string }
  | { kind: "failed"; reason: string };

export interface TransportSendOptions {
  /** The idempotency key: the execution's id, identical on every send. */
  key: string;
  /** Epoch milliseconds. No request starts after it, and a running one is aborted at it. */
  deadlineAt: number;
}

/**
 * Sends frozen requests to a remote system. It uses only the stored request, so that a case can be
 * checked after its tool has changed or been removed.
 */
export interface Transport {
  name: string;
  send(request: Json, sending: TransportSendOptions): Promise<TransportSendResult>;
  /** With `fence`, it also cancels an unfinished write, if the remote system allows that. */
  lookUp(request: Json, key: string, options: { fence: boolean }): Promise<TransportLookupResult>;
  /** Applies the local effects of a case's `outcome`, in the transaction that settles it. */
  apply?(db: DbTransaction, key: string, outcome: ToolResult, now: number): Promise<void>;
  /** Removes the private fields from a result that staff have entered. */
  redact(request: Json, data: Json): Json;
}
