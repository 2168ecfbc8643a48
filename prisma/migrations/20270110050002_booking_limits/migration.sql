ALTER TABLE "Appointment" ADD COLUMN "bookingCallId" TEXT;

UPDATE "Appointment" SET "bookingCallId" = "unverifiedCallId" WHERE "unverifiedCallId" IS NOT NULL;

CREATE INDEX "Appointment_bookingCallId_idx" ON "Appointment"("bookingCallId");
