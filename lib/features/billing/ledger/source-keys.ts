// The prefixes are stored in ledger entries, so they never change.

/** The `sourceKey` prefix of entries that mirror the payment processor's records. */
export const PROCESSOR_SOURCE_PREFIX = "processor:";

/** The `sourceKey` prefix of entries posted by an import or by an import review. */
export const IMPORT_SOURCE_PREFIX = "import:";

export function buildFormSourceKey(accountId: string, nonce: string): string {
  return `staff:${accountId}:${nonce}`;
}

/** The `sourceKey` of the credit for an upheld dispute. */
export function buildCreditSourceKey(customerRequestId: string): string {
  return `request:${customerRequestId}`;
}

/** The `sourceKey` prefix that links a card payment to its refunds and chargebacks. */
export function buildChargeSourcePrefix(chargeId: string): string {
  return `${PROCESSOR_SOURCE_PREFIX}${chargeId}:`;
}

/** The inverse of `buildChargeSourcePrefix`. Undefined for an entry from any other source. */
export function getProcessorChargeId({ sourceKey }: { sourceKey: string }): string | undefined {
  return sourceKey.startsWith(PROCESSOR_SOURCE_PREFIX) ? sourceKey.split(":")[1] : undefined;
}

/** The `Payment.id` in a `sourceKey` that ends with it and a posting count. For a refund, it is not the charge's. */
export function getProcessorPaymentId({ sourceKey }: { sourceKey: string }): string | undefined {
  return sourceKey.startsWith(PROCESSOR_SOURCE_PREFIX) ? sourceKey.split(":").at(-2) : undefined;
}

const REPLACEMENT_SOURCE_PREFIX = "replaces:";

/** The `sourceKey` of the entry that has the corrected amount of the voided entry `entryId`. */
export function buildReplacementSourceKey(entryId: string): string {
  return `${REPLACEMENT_SOURCE_PREFIX}${entryId}`;
}

/** The inverse of `buildReplacementSourceKey`. Undefined for an entry from any other source. */
export function getReplacedEntryId({ sourceKey }: { sourceKey: string }): string | undefined {
  return sourceKey.startsWith(REPLACEMENT_SOURCE_PREFIX)
    ? sourceKey.slice(REPLACEMENT_SOURCE_PREFIX.length)
    : undefined;
}

/** The `sourceKey` of the contractual write-off that was posted with the insurer's `posting`. */
export function buildContractualSourceKey(posting: { sourceKey: string }): string {
  return `contractual:${posting.sourceKey}`;
}
