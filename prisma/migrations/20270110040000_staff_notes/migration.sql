ALTER TABLE "Appointment" ADD COLUMN "staffNotes" TEXT;

-- Notes are written once, at booking, so the channel identifies their author.
UPDATE "Appointment" SET "staffNotes" = notes, notes = NULL
WHERE channel IN ('import', 'staff') AND notes IS NOT NULL;
