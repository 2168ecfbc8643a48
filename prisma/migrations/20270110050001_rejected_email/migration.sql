ALTER TYPE "ContactOutcome" ADD VALUE 'rejected';
