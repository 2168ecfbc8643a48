ALTER TABLE "User" ADD COLUMN "allowsAppointmentReminders" BOOLEAN NOT NULL DEFAULT true;
