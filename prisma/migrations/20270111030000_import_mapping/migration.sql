-- CreateTable
CREATE TABLE "ImportMapping" (
    "kind" "ImportKind" NOT NULL,
    "headerDigest" TEXT NOT NULL,
    "options" JSONB NOT NULL,

    CONSTRAINT "ImportMapping_pkey" PRIMARY KEY ("kind","headerDigest")
);
