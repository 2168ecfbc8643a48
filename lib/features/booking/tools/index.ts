// An export here makes a tool available on the web, in chat, by phone and over MCP.
export { availabilityTool } from "./availability";
export { bookTool } from "./book";
export { cancelAppointmentTool } from "./cancel-appointment";
export { myAppointmentsTool } from "./my-appointments";
export { rescheduleTool } from "./reschedule";
export { searchServicesTool } from "./search-services";
export { verifyAppointmentTool } from "./verify-appointment";
