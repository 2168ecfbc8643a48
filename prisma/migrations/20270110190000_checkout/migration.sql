ALTER TABLE "Appointment"
    ADD COLUMN "checkoutCount" INTEGER NOT NULL DEFAULT 0,
    ADD COLUMN "isLateCancellation" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "absenceReason" TEXT,
    ADD COLUMN "waivedFeeMinor" INTEGER;
