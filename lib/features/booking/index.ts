// A customer's appointments
export {
  APPOINTMENT_REFERENCE_PREFIX,
  findAppointment,
  getDurationMinutes,
  listUpcomingAppointments,
  type Appointment,
} from "./appointments/appointment-repository";
export { getAppointmentPath, type AppointmentSummary } from "./appointments/appointment-summary";
export {
  exportAppointmentCalendar,
  listCustomerAppointments,
  loadCustomerAppointment,
} from "./appointments/customer-appointments";
export { linkPeopleByBirthDate } from "./verification/link-by-birth-date";

// Availability
export {
  CLOSURES,
  getBookableDateRange,
  listAvailableSlots,
  type AvailableSlot,
  type Closure,
  type SlotSearch,
} from "./availability/list-available-slots";
export {
  AVAILABILITY_CONFLICT_LABELS,
  findAvailabilityConflict,
  type AvailabilityConflict,
} from "./availability/find-availability-conflict";
export { listEarliestUrgentSlots } from "./availability/list-earliest-slots";
export { loadMonthAvailability } from "./availability/load-month-availability";
export {
  ANY_PROVIDER,
  resolveSlotSearch,
  SlotSearchInput,
} from "./availability/resolve-slot-search";
export {
  listBookableServices,
  listServiceProviders,
  type BookableService,
} from "./resources/bookable-services";

// Intake questions
export {
  CUSTOM_QUESTION_KEYS,
  formatIntakeAnswers,
  getQuestionLabel,
  INTAKE_KEYS,
  listIntakeQuestions,
  MAX_ANSWER_CHARS,
  MAX_QUESTION_CHARS,
  parseIntakeAnswers,
  STANDARD_QUESTION_KEYS,
  type IntakeInput,
  type IntakeKey,
  type IntakeQuestion,
} from "./intake/intake-questions";
export { loadIntakeQuestions, resolveIntake } from "./intake/resolve-intake";
export { createIntakePrompt, listMissingIntakeKeys } from "./tools/intake-prompt";
export { SKIP_ANSWER, validateIntake } from "./intake/validate-intake";
export { IntakeAnswersInput } from "./tools/input-fields";

// Front desk commands
export { bookAppointmentAsStaff } from "./appointments/book-appointment";
export {
  bookAppointmentSeries,
  listWeeklyStartTimes,
  MAX_SERIES_LENGTH,
} from "./appointments/book-appointment-series";
export {
  editAppointment,
  getAppointmentVersion,
  isSlotEditable,
} from "./appointments/edit-appointment";
export {
  hasCustomerVisibleChange,
  listChangedFields,
} from "./appointments/save-appointment-changes";
export { AppointmentField } from "./events";
export { setAppointmentConfirmation } from "./front-desk/set-appointment-confirmation";
export { cancelAppointmentAsStaff } from "./appointments/cancel-appointment";
export { rescheduleAppointmentAsStaff } from "./appointments/reschedule-appointment";
export { addTimeOff, removeTimeOff } from "./front-desk/change-time-off";
export { mergePeople, previewPersonMerge } from "./front-desk/merge-people";
export { ATTENDANCE_STATUSES, setAttendanceStatus } from "./front-desk/set-attendance-status";

// Checkout
export { chargeAppointment } from "./checkout/charge-appointment";
export { checkOutAppointment, type CheckoutInput } from "./checkout/check-out-appointment";
export type { AbsenceInput } from "./checkout/record-absence";
export { voidAppointmentCharge } from "./checkout/void-appointment-charge";

// Front desk queries
export { previewSlot, type SlotPreview, type SlotRequest } from "./front-desk/preview-slot";
export { findNextAvailableSlots } from "./front-desk/find-next-available-slots";
export { findTimeOff, loadTimeOffOverview } from "./front-desk/list-time-off";
export {
  loadAppointmentDetails,
  type AppointmentDetails,
} from "./front-desk/load-appointment-details";
export { listFrontDeskServices, selectDefaultService } from "./front-desk/select-default-service";
export { loadPersonOverview, type PersonOverview } from "./front-desk/load-person-overview";
export { loadProviderDays, type ProviderDay } from "./front-desk/load-provider-days";
export {
  findNextOpenDate,
  groupColumnsByRoom,
  loadProviderColumns,
  type ScheduleColumn,
  type ScheduleEntry,
} from "./front-desk/load-schedule";

// Appointments that conflict with their provider's or room's availability
export { listConflicts, type ConflictFilter } from "./conflicts/list-conflicts";
export {
  listContactAppointments,
  loadConflictDetails,
  MAX_CONFLICT_ROWS,
  type ConflictDetails,
  type ContactAppointment,
} from "./conflicts/load-conflict-details";
export {
  ConflictOperation,
  ConflictOutcome,
  resolveConflicts,
} from "./conflicts/resolve-conflicts";

// A provider's own schedule and calendar feed
export {
  createCalendarFeed,
  findCalendarFeed,
  revokeCalendarFeed,
} from "./own-schedule/calendar-feed-commands";
export {
  findOwnProvider,
  loadOwnSchedule,
  type OwnAppointment,
  type OwnSchedule,
} from "./own-schedule/load-own-schedule";
export {
  FEED_FUTURE_DAYS,
  FEED_PAST_DAYS,
  findFeedProvider,
  renderCalendarFeed,
} from "./own-schedule/render-calendar-feed";

// Services, providers, rooms and holidays
export { archiveResource } from "./resources/archive-resource";
export {
  RESOURCE_KINDS,
  SERVICE_AUDIENCES,
  type ResourceKind,
  type ServiceControls,
} from "./resources/events";
export { listProviders, listRooms, listServices } from "./resources/list-resources";
export {
  RESOURCE_NOT_FOUND,
  saveProvider,
  saveRoom,
  saveService,
} from "./resources/save-resources";
export {
  loadScheduleExceptions,
  saveDateOverride,
  saveHoliday,
  type ScheduleException,
} from "./resources/schedule-exceptions";
export { pickServiceColor, SERVICE_COLORS, type ServiceColor } from "./resources/service-colors";

// Bulk writes, for imports and sample data
export { insertAppointments } from "./appointments/bulk-appointments";
export { lockCalendar } from "./appointments/lock-calendar";
export { getBufferedSpan, listWorkingSpans } from "./availability/find-slots";
export { loadWorkingHours } from "./availability/load-calendars";

// Tools, and what channels need to render their replies
export * as bookingTools from "./tools";
export { AvailabilityOutput } from "./tools/availability";
export { SLOT_QUESTION } from "./tools/dependencies";
export { describeBookingMismatch } from "./tools/describe-booking-mismatch";
export { getIntakeArguments, getRestartArguments } from "./tools/get-restart-arguments";
export { MAX_NOTES_CHARS } from "./tools/input-fields";
export { ServiceSearchOutput } from "./tools/search-services";
export {
  AppointmentListOutput,
  AppointmentOutput,
  toBookingToolFailure,
} from "./tools/tool-results";

// Event handlers and jobs
export { bookingEventHandlers } from "./notifications/appointment-email";
export {
  bookingNotifications,
  enqueueAppointmentReminders,
} from "./notifications/appointment-reminders";
