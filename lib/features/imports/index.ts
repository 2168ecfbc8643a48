// Kinds, options, fields and reports
export type { ImportField } from "./cells/import-field";
export { formatFileSize, getUploadLimitBytes } from "./file/size-limits";
export {
  collectFlatOptions,
  flattenImportOptions,
  formatValueOption,
  unflattenImportOptions,
} from "./flat-options";
export { needsAnswers, type ImportQuestion, type RowGroup } from "./import-findings";
export { IMPORT_KINDS, ImportKind, ImportOptions } from "./import-options";
export { listUnansweredOptions } from "./unanswered-options";
export {
  isPublishable,
  ACCOUNT_LISTS,
  type ImportReport,
  type ReviewReason,
} from "./import-report";
export { importers } from "./importers";

// Imports within one request, for scripts
export { previewImport, runImport } from "./run-import";

// Uploads, which a job previews and publishes
export {
  advanceUpload,
  discardUpload,
  findImport,
  getPublishedFraction,
  isImportStepFailing,
  listImports,
  startUpload,
  type StoredImport,
} from "./uploads";
export { isQuestionOption, OptionsRevision, reviseOptions } from "./revise-options";

// Reviews of accounts that need the owner's decision
export {
  countMatchingReviews,
  countOpenReviews,
  listImportReviews,
  resolveImportReview,
  resolveMatchingReviews,
} from "./accounts/import-reviews";
export type { ImportReviewView } from "./accounts/plan-decisions";

// Jobs
export { pruneImports } from "./import-part-repository";
export { importStepHandler } from "./import-step-handler";
export { resumeImportHandler } from "./publish-import";
