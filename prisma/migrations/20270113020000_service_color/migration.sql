CREATE TYPE "ServiceColor" AS ENUM ('blue', 'green', 'purple', 'orange', 'pink', 'teal', 'yellow', 'indigo', 'lime', 'brown');

ALTER TABLE "Service" ADD COLUMN "color" "ServiceColor" NOT NULL DEFAULT 'blue';

-- Active services are ranked first, so the first ten get distinct colors.
UPDATE "Service" SET "color" = (enum_range(NULL::"ServiceColor"))[(ranked.rank - 1) % 10 + 1]
FROM (SELECT id, row_number() OVER (ORDER BY "archivedAt" IS NOT NULL, position, name) AS rank FROM "Service") ranked
WHERE ranked.id = "Service".id;
