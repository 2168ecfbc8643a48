ALTER TABLE "Provider" ADD COLUMN "bio" TEXT NOT NULL DEFAULT '',
ADD COLUMN "hasPhoto" BOOLEAN NOT NULL DEFAULT false;

CREATE TABLE "ProviderPhoto" (
    "providerId" TEXT NOT NULL,
    "mediaType" TEXT NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "ProviderPhoto_pkey" PRIMARY KEY ("providerId")
);

ALTER TABLE "ProviderPhoto" ADD CONSTRAINT "ProviderPhoto_providerId_fkey" FOREIGN KEY ("providerId") REFERENCES "Provider"("id") ON DELETE CASCADE ON UPDATE CASCADE;
