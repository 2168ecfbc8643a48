export { findReferencedRecords, type ReferencedRecord } from "./find-referenced-records";
