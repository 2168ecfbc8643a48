ALTER TABLE "Appointment" ADD COLUMN "confirmedAt" TIMESTAMP(3);
