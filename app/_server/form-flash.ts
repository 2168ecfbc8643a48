import { nanoid } from "nanoid";
import { cookies } from "next/headers";
import { z } from "zod";
import { getCookieOptions } from "@/lib/platform/auth/session-cookie";
import type { AppError } from "@/lib/shared/result";

// A rejected form's errors and values are passed to its page in cookies, which keeps personal data
// out of URLs. A page cannot clear a cookie, so it uses one only if its `id` is in the query.

const FLASH_ID_PARAM = "form";
const COOKIE_MAX_AGE_SECONDS = 120;

/** Browsers drop a cookie over 4,096 bytes, and Node limits all headers to 16 KB. */
const COOKIE_NAMES = ["duebook.form.0", "duebook.form.1", "duebook.form.2"];
const MAX_COOKIE_CHARS = 3_600;

const FormFlash = z.object({
  id: z.string(),
  message: z.string(),
  fields: z.array(z.object({ field: z.string(), message: z.string() })),
  values: z.record(z.string(), z.string()),
  isConflict: z.boolean().optional(),
});
export type FormFlash = z.infer<typeof FormFlash>;

function encodeFormFlash(form: FormFlash): string {
  return Buffer.from(JSON.stringify(form)).toString("base64url");
}

/** Stores `error` and `formValues` in cookies, and returns `page`'s path for the redirect. */
export async function storeFormFlash(
  page: URL,
  error: AppError,
  formValues: unknown,
): Promise<string> {
  const values = FormFlash.shape.values.catch({}).parse(formValues);
  // `secret` must not be written to a cookie or rendered.
  delete values.secret;
  const form = {
    id: nanoid(6),
    message: error.message,
    fields: error.fields ?? [],
    values,
    isConflict: error.code === "RECORD_CHANGED",
  };
  const encoded = encodeFormFlash(form);
  const text =
    encoded.length <= COOKIE_NAMES.length * MAX_COOKIE_CHARS
      ? encoded
      : encodeFormFlash({ ...form, values: {} });
  const cookieStore = await cookies();
  for (const [index, name] of COOKIE_NAMES.entries()) {
    const part = text.slice(index * MAX_COOKIE_CHARS, (index + 1) * MAX_COOKIE_CHARS);
    cookieStore.set(name, part, {
      ...(await getCookieOptions()),
      maxAge: part ? COOKIE_MAX_AGE_SECONDS : 0,
    });
  }
  page.searchParams.set(FLASH_ID_PARAM, form.id);
  return page.pathname.replace(/^\/+/, "/") + page.search;
}

export async function readFormFlash(query: NodeJS.Dict<string>): Promise<FormFlash | null> {
  if (query[FLASH_ID_PARAM] === undefined) return null;
  const cookieStore = await cookies();
  const text = COOKIE_NAMES.map((name) => cookieStore.get(name)?.value ?? "").join("");
  try {
    const form = FormFlash.parse(JSON.parse(Buffer.from(text, "base64url").toString()));
    return form.id === query[FLASH_ID_PARAM] ? form : null;
  } catch {
    return null;
  }
}
