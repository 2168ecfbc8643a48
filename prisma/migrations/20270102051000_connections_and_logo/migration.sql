-- CreateTable
CREATE TABLE "LinkedLogin" (
    "issuer" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "userId" TEXT NOT NULL,

    CONSTRAINT "LinkedLogin_pkey" PRIMARY KEY ("issuer","subject")
);

-- CreateTable
CREATE TABLE "Connection" (
    "name" TEXT NOT NULL,
    "value" JSONB NOT NULL,
    "sealedSecret" TEXT,

    CONSTRAINT "Connection_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Logo" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "mediaType" TEXT NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "Logo_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "LinkedLogin_userId_idx" ON "LinkedLogin"("userId");

-- AddForeignKey
ALTER TABLE "LinkedLogin" ADD CONSTRAINT "LinkedLogin_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;
