// Business details and appearance
export { ensureMinimumContrast } from "./color-contrast";
export { IMAGE_MEDIA_TYPES, IMAGE_REQUIREMENTS_MESSAGE, MAX_IMAGE_BYTES } from "./image";
export { getLogoVersion, readLogo, removeLogo, saveLogo } from "./logo";
export { getProviderPhotoVersion, readProviderPhoto, saveProviderPhoto } from "./provider-photo";
export { getSetupProgress } from "./setup-progress";
export { updateBusinessDetails } from "./update-business-details";

// Answers to common questions
export { calculateAnswerVersion, removeAnswer, saveAnswer } from "./answer-commands";
export { matchAnswers } from "./match-answers";

// Connections and staff
export {
  getConnectionDetails,
  removeConnection,
  saveAddress,
  saveMailConnection,
  saveOidcConnection,
} from "./connection-commands";
export { linkProvider, listProviderLinks, type ProviderLink } from "./provider-links";
export { changeStaffRole, inviteStaff, listStaffRoles } from "./staff-commands";

// System status
export { listBuiltInProbes, runLocalChecks } from "./status/built-in-probes";
export { getFailingJobs, retryFailingJobs } from "./status/failing-jobs";

// Notifications and tools
export {
  getInvitationStatus,
  sendTestEmail,
  settingsEventHandlers,
  settingsNotifications,
} from "./notifications";
export * as settingsTools from "./tools";
