// Creating and displaying a customer request.
export {
  createCustomerRequest,
  CUSTOMER_REQUEST_KIND_LABELS,
  describeRequestDetails,
  getCustomerRequestPath,
  isCustomerRequestOpen,
  type CustomerRequestKind,
} from "./create-customer-request";

// Queries.
export {
  countOpenCustomerRequests,
  findCustomerRequest,
  findRequestExecutionId,
  type CustomerRequestRecord,
} from "./customer-request-queries";

// Outcomes. The billing feature closes a request, because that can post a credit and lift a hold.
export { requestClosedEvent, requestUpdatedEvent } from "./events";
export {
  CUSTOMER_REQUEST_OUTCOMES,
  DISPUTE_CREDIT_OUTCOME,
  findCustomerRequestOutcome,
} from "./request-outcomes";

// Conversations between a customer and staff.
export {
  addCustomerMessage,
  addStaffReply,
  MAX_CHAT_MESSAGE_CHARS,
  openConversation,
  setChatRecipient,
} from "./conversation-commands";
export {
  findOwnConversation,
  findOwnConversationRequest,
  formatConversationVersion,
  getOwnConversationVersion,
  isAssistantSuspended,
  isConversationKind,
  listChatMessages,
  type ChatMessage,
  type Conversation,
} from "./conversation-queries";

// Registered in lib/bootstrap.
export { requestsEventHandlers, requestsNotifications } from "./notifications";
