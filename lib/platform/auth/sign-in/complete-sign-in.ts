import type { CommandContext } from "@/lib/platform/context/app-context";
import { linkPeopleByEmail } from "../link-people";
import { promoteFirstOwner } from "./first-owner";

/** Runs after a user has verified `email`, by any sign-in method. */
export async function completeSignIn(
  context: CommandContext<unknown>,
  { email, ownerEmail }: { email: string; ownerEmail?: string },
): Promise<void> {
  await linkPeopleByEmail(context.db, email);
  if (email === ownerEmail) await promoteFirstOwner(context, email);
}
