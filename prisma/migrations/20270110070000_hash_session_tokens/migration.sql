-- Existing cookies stay valid: the expression equals hashSessionToken in lib/auth/session-token.ts.
ALTER TABLE "Session" RENAME COLUMN "sessionToken" TO "tokenHash";
ALTER INDEX "Session_sessionToken_key" RENAME TO "Session_tokenHash_key";
UPDATE "Session" SET "tokenHash" = encode(sha256(convert_to("tokenHash", 'UTF8')), 'hex');
