// An export here makes a tool available on the web, in chat, by phone and over MCP.
export { changeAutopayDateTool, startAutopayTool, stopAutopayTool } from "./autopay";
export { payTool } from "./pay";
