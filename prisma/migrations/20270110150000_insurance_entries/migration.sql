-- A new enum value cannot be used in the transaction that adds it.
ALTER TYPE "EntryType" ADD VALUE 'insurance';
