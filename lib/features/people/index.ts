// Identifying the person whom an actor means
export { getCallerNumber } from "./get-caller-number";
export { ensurePerson, identifyPerson, type Attendee } from "./identify-person";
export {
  APPOINTMENTS_GRANT,
  getAppointmentAccess,
  listActorPeople,
  type AppointmentAccess,
  type Person,
} from "./list-people";

// Staff queries
export {
  ACCOUNT_NUMBER_NOT_FOUND_MESSAGE,
  findAccountByNumber,
  listAccountPeople,
  loadPersonFamily,
  type PersonFamily,
} from "./person-accounts";
export {
  buildPhoneFilter,
  listPersonPhones,
  MAX_OTHER_PHONES,
  PHONE_LABELS,
  PhoneLabel,
  replacePersonPhones,
  type LabeledPhone,
} from "./person-phones";
export {
  buildPeopleSearchSql,
  findPerson,
  listPeopleWithSameName,
  searchPeople,
} from "./search-people";

// Commands
export { fillGuarantorAccounts, upsertPeople } from "./bulk-people";
export { listEditablePersonIds, updateOwnPerson } from "./update-own-person";
export { completeProfile } from "./complete-profile";
export {
  createPerson,
  insertPerson,
  MAX_STAFF_ALERT_CHARS,
  MAX_STAFF_NOTES_CHARS,
  updatePerson,
} from "./save-person";

// For billing, which owns the guarantor account
export {
  applyPersonChanges,
  lockPeople,
  setGuarantorAccount,
  setPrimaryPhone,
} from "./apply-person-changes";
export {
  personAddedEvent,
  personEditedEvent,
  personLinkAllowedEvent,
  personUnlinkedEvent,
} from "./events";
export { executePersonCommand } from "./person-command";

// Links between logins and people
export { findPlaceholderPerson, hasPendingSelfLink, listProfileMatches } from "./match-profile";
export {
  allowLoginLink,
  buildPendingLinkFilter,
  getRecipientEmail,
  hasPendingLink,
  MAX_FAILED_LINK_ATTEMPTS,
  unlinkPerson,
} from "./login-link";

// For `mergePeople`, which is in booking because it reassigns appointments
export { personMergedEvent } from "./events";
export { PERSON_CHANGED, PersonRef, type PersonCommandInput } from "./person-command";
export { listPeopleByName } from "./list-people-by-name";
