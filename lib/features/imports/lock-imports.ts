import type { CommandContext } from "@/lib/platform/context/app-context";

/** Serializes publish steps and review decisions. Take it before any account lock. */
export async function lockImports({ db }: CommandContext): Promise<void> {
  await db.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('duebook.imports'))`;
}
