import { z } from "zod";

const INVALID_EMAIL_MESSAGE = "Enter an email address, such as name@example.com.";

export const EmailAddress = z
  .string({ error: INVALID_EMAIL_MESSAGE })
  .trim()
  .toLowerCase()
  .max(254, INVALID_EMAIL_MESSAGE)
  .pipe(z.email(INVALID_EMAIL_MESSAGE));
