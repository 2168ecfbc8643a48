CREATE INDEX "Person_dateOfBirth_idx" ON "Person"("dateOfBirth");
