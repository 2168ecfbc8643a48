-- CreateEnum
CREATE TYPE "ImportKind" AS ENUM ('accounts', 'people', 'visits');

-- CreateEnum
CREATE TYPE "ImportState" AS ENUM ('checking', 'previewed', 'importing', 'done');

-- AlterEnum
ALTER TYPE "HoldKind" ADD VALUE 'import_review';

-- CreateTable
CREATE TABLE "Import" (
    "id" TEXT NOT NULL,
    "kind" "ImportKind" NOT NULL,
    "state" "ImportState" NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 1,
    "fileName" TEXT NOT NULL,
    "options" JSONB NOT NULL,
    "report" JSON,
    "refusal" TEXT,
    "rowsRead" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "sequence" INTEGER,
    "asOf" TEXT,
    "sha256" TEXT,
    "finishedAt" TIMESTAMP(3),

    CONSTRAINT "Import_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ImportPart" (
    "ownerId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "ImportPart_pkey" PRIMARY KEY ("ownerId","number")
);

-- CreateTable
CREATE TABLE "ImportedAccount" (
    "accountId" TEXT NOT NULL,
    "importId" TEXT NOT NULL,
    "paidMinor" INTEGER NOT NULL,
    "paidAtDateMinor" INTEGER NOT NULL,
    "paidAgreedMinor" INTEGER NOT NULL,
    "declinedMinor" INTEGER,
    "callConsent" BOOLEAN,

    CONSTRAINT "ImportedAccount_pkey" PRIMARY KEY ("accountId")
);

-- CreateTable
CREATE TABLE "ImportReview" (
    "accountId" TEXT NOT NULL,
    "importId" TEXT NOT NULL,
    "reasons" JSONB NOT NULL,
    "fileMinor" INTEGER,
    "withheldMinor" INTEGER NOT NULL,
    "decidedBy" TEXT,

    CONSTRAINT "ImportReview_pkey" PRIMARY KEY ("accountId")
);

-- CreateTable
CREATE TABLE "ImportedVisit" (
    "key" TEXT NOT NULL,

    CONSTRAINT "ImportedVisit_pkey" PRIMARY KEY ("key")
);

-- CreateIndex
CREATE UNIQUE INDEX "Import_sequence_key" ON "Import"("sequence");

-- A part is read once and deleted, so compressing it would only cost time.
ALTER TABLE "ImportPart" ALTER COLUMN "bytes" SET STORAGE EXTERNAL;
