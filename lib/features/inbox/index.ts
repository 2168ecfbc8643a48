// Queries
export { INBOX_KIND_FILTERS } from "./inbox-kinds";
export {
  buildInboxTableCondition,
  countInboxItems,
  findInboxItem,
  InboxFilter,
  listInboxItems,
  MAX_INBOX_COUNT,
} from "./inbox-queries";
export type { InboxItem } from "./inbox-source";

// Assignment
export { assignInboxItem, listAssignees, unassignInboxItems } from "./assign-inbox-item";

// Failed messages
export {
  closeFailedMessage,
  getFailedMessageDetails,
  inboxEventHandlers,
  recordFailedMessage,
  type FailedMessageDetails,
} from "./failed-messages";
export { describeMessageOutcome, getFailedMessagePath } from "./sources/failed-message-source";
