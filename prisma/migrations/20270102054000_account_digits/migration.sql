-- Written by hand: Prisma's schema cannot express an index on an expression.

-- Its query must repeat this expression exactly: see lib/imports/accounts/compare-accounts.ts.
CREATE INDEX "Account_by_digits" ON "Account" (ltrim(number, '0'));
