import type { Database } from "@/lib/platform/db/client";
import type { TransportRegistry } from "./journal/transport-registry";
import type { ToolResult, ToolSuccess } from "./tools/tool";
import type { ToolCatalog } from "./tools/tool-catalog";

/**
 * The dependencies of turns, remote writes and reconciliation. They span network calls, so they
 * read `clock` instead of taking one `now`. The `Application` is one.
 */
export interface RuntimeServices {
  db: Database;
  clock: () => number;
  catalog: ToolCatalog;
  transportRegistry: TransportRegistry;
  caseGateway: CaseGateway;
}

/** The runtime's interface to the cases feature, for unknown outcomes. Every method is idempotent. */
export interface CaseGateway {
  /** Opens a case for a claimed execution, unless it already has an outcome or a case. */
  open(services: RuntimeServices, executionId: string, cause: string): Promise<void>;
  /** Marks a claimed execution as pending and polls it. False if a case has opened meanwhile. */
  watch(services: RuntimeServices, executionId: string, output: ToolSuccess): Promise<boolean>;
  /** Stops a pending execution, or records its outcome. False if it is still pending. */
  fence(services: RuntimeServices, executionId: string): Promise<boolean>;
  /** Records a reply that arrived after the case had opened. */
  reportLateReply(
    services: RuntimeServices,
    executionId: string,
    outcome: ToolResult,
  ): Promise<void>;
}
