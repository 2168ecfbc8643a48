-- An import inserts an account, and its first entry then updates the balance. With room on the same
-- page, that update adds no entry to the table's indexes.
ALTER TABLE "Account" SET (fillfactor = 45);
