// An export here makes a tool available on the web, in chat, by phone and over MCP.
export { accountSummaryTool } from "./account-summary";
export { recordDisputeTool, requestHardshipTool } from "./dispute-and-hardship";
export { recordAgreementTool } from "./record-agreement";
export { requestCallbackTool } from "./request-callback";
export { requestStaffChatTool, requestUrgentHelpTool } from "./request-conversation";
export { rescheduleInstallmentTool } from "./reschedule-installment";
export { stopContactTool } from "./stop-contact";
export { verifyIdentityTool } from "./verify-identity";
