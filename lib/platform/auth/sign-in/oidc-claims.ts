import { z } from "zod";
import { EmailAddress } from "../email-address";

/** Some providers serialize a boolean claim as a string. */
const TrueClaim = z.literal([true, "true", "1"]);

/**
 * Microsoft Entra sends no `email_verified`, and any tenant can set `email` to any address. Its
 * optional claim `xms_edov` states that the owner of the address's domain has been verified.
 */
export function hasVerifiedEmail(claims: Record<string, unknown>): boolean {
  return (
    TrueClaim.safeParse(claims.email_verified ?? claims.xms_edov).success &&
    EmailAddress.safeParse(claims.email).success
  );
}
