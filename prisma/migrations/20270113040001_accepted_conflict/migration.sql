ALTER TABLE "Appointment" ADD COLUMN "acceptedConflictKey" TEXT;
