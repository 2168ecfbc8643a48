-- AlterEnum
ALTER TYPE "CaseKind" ADD VALUE 'difference';

-- AlterTable
ALTER TABLE "Case" ALTER COLUMN "executionId" DROP NOT NULL;
