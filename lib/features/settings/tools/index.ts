// An export here makes a tool available on the web, in chat, by phone and over MCP.
export { businessAnswersTool } from "./business-answers";
export { businessInfoTool } from "./business-info";
