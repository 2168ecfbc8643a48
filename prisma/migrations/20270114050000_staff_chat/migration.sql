ALTER TYPE "CustomerRequestKind" ADD VALUE 'chat';
ALTER TYPE "CustomerRequestKind" ADD VALUE 'urgent';

CREATE TYPE "ChatSender" AS ENUM ('customer', 'assistant', 'staff');

ALTER TABLE "CustomerRequest" ADD COLUMN "leftChatAt" TIMESTAMP(3);

CREATE TABLE "ChatMessage" (
    "id" SERIAL NOT NULL,
    "requestId" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "sender" "ChatSender" NOT NULL,
    "staffName" TEXT,
    "text" TEXT NOT NULL,
    "accountId" TEXT,
    "idempotencyKey" TEXT,

    CONSTRAINT "ChatMessage_pkey" PRIMARY KEY ("id")
);

CREATE INDEX "ChatMessage_at_idx" ON "ChatMessage"("at");

CREATE UNIQUE INDEX "ChatMessage_requestId_idempotencyKey_key" ON "ChatMessage"("requestId", "idempotencyKey");

ALTER TABLE "ChatMessage" ADD CONSTRAINT "ChatMessage_requestId_fkey" FOREIGN KEY ("requestId") REFERENCES "CustomerRequest"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
