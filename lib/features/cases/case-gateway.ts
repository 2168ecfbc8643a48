import type { CaseGateway } from "@/lib/runtime/runtime-services";
import { openCase } from "./open-case";
import { recordLateReply } from "./reconciliation/evaluate-evidence";
import { checkExecution, watchPendingExecution } from "./reconciliation/pending-executions";

export const caseGateway: CaseGateway = {
  open: openCase,
  watch: watchPendingExecution,
  fence: (services, executionId) => checkExecution(services, executionId, { fence: true }),
  reportLateReply: recordLateReply,
};
