-- AlterTable
ALTER TABLE "Agreement" ADD COLUMN "graceRestartedAt" TIMESTAMP(3);

-- AlterTable
ALTER TABLE "Autopay" ADD COLUMN "wasPaused" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "ContactStop" (
    "id" TEXT NOT NULL,
    "channel" "ContactChannel" NOT NULL,
    "address" TEXT,
    "accountId" TEXT,
    "requesterEmail" TEXT,
    "placedAt" TIMESTAMP(3) NOT NULL,
    "liftedAt" TIMESTAMP(3),

    CONSTRAINT "ContactStop_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "ContactStop_address_idx" ON "ContactStop"("address");

-- CreateIndex
CREATE INDEX "ContactStop_accountId_idx" ON "ContactStop"("accountId");

-- CreateIndex
CREATE INDEX "ContactStop_requesterEmail_idx" ON "ContactStop"("requesterEmail");

-- AddForeignKey
ALTER TABLE "ContactStop" ADD CONSTRAINT "ContactStop_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- Every kind of hold paused autopay until now, so each held autopay needs a new, full notice.
UPDATE "Autopay" SET "wasPaused" = true, notice = NULL
WHERE state <> 'stopped' AND "accountId" IN (SELECT "accountId" FROM "Hold" WHERE "liftedAt" IS NULL);

UPDATE "Job" SET "runAt" = least("runAt", now() AT TIME ZONE 'UTC')
WHERE type = 'autopay_run' AND state = 'queued' AND attempts = 0
  AND subject IN (SELECT "accountId" FROM "Autopay" WHERE "wasPaused");

-- Every kind of hold stopped a plan's deadlines. An active stop_contact hold ceases to do so now.
UPDATE "Agreement" SET "graceRestartedAt" = held."liftedAt"
FROM (
  SELECT "accountId", max(coalesce("liftedAt", now() AT TIME ZONE 'UTC')) AS "liftedAt" FROM "Hold"
  WHERE "liftedAt" IS NOT NULL OR kind = 'stop_contact' GROUP BY "accountId") held
WHERE status = 'live' AND "Agreement"."accountId" = held."accountId";

-- Holds from the stop_contact tool and from opt-out links become stops on both channels, which the
-- customer can lift. Holds from staff and imports stay.
WITH requested AS (
  UPDATE "Hold" SET "liftedAt" = now() AT TIME ZONE 'UTC'
  WHERE kind = 'stop_contact' AND "liftedAt" IS NULL AND reason IN (
    'Opted out from a reminder email', 'Asked by web', 'Asked by chat', 'Asked by phone', 'Asked by mcp')
  RETURNING "accountId", "placedAt")
INSERT INTO "ContactStop" (id, channel, address, "accountId", "requesterEmail", "placedAt")
SELECT gen_random_uuid(), target.channel::"ContactChannel", target.address, a.id, a.email, requested."placedAt"
FROM requested JOIN "Account" a ON a.id = requested."accountId",
  LATERAL (VALUES ('email', a.email), ('call', a.phone)) target (channel, address);

-- Autopay identifies its notice by this code.
UPDATE "Job" SET payload = payload || '{"code": "autopay_notice"}'
WHERE type = 'letter' AND payload->>'heading' = 'Your next payment';
