import { nanoid } from "nanoid";
import { redirect } from "next/navigation";
import { Field } from "@/app/_components/field";
import { PostForm } from "@/app/_components/post-form";
import { definePage } from "@/app/_server/define-page";
import { LocalPath, withQuery } from "@/app/_server/local-path";
import { EmailAddress } from "@/lib/platform/auth/email-address";
import { CODE_LIFETIME_MINUTES } from "@/lib/platform/auth/sign-in/sign-in-codes";

/** The emailed link opens this page with `token` instead of a code. Only the POST consumes it. */
export default definePage({ access: "public" }, async ({ app, query, form }) => {
  const next = LocalPath.parse(query.next);
  // `/book` requests a code itself.
  const signInPath = next.startsWith("/book?") ? next : withQuery("/sign-in", { next });
  const email = EmailAddress.safeParse(query.email).data ?? redirect(signInPath);
  const token = query.token === "" ? undefined : query.token;
  const deliveryMessage =
    (await app.mailer.addresses()).from === null
      ? `If ${email} belongs to staff, its link has been printed in the server's terminal.`
      : `We have sent a code and a link to ${email}. They work for ${CODE_LIFETIME_MINUTES} minutes.`;
  return {
    title: token ? "Finish signing in" : "Enter your code",
    lead: token ? `You are signing in as ${email}.` : deliveryMessage,
    icon: "mail",
    width: "narrow",
    content: (
      <>
        <PostForm
          action="/api/sign-in/code"
          hidden={{ email, next, token, nonce: nanoid() }}
          className="card space-y-5"
        >
          {!token && (
            <Field
              name="code"
              label="8-digit code"
              inputMode="numeric"
              autoComplete="one-time-code"
              required
              form={form}
              className="text-xl tracking-widest tabular-nums"
            />
          )}
          <button className="button w-full">
            {token ? "Finish signing in" : "Sign in with this code"}
          </button>
        </PostForm>
        <a href={signInPath} className="link inline-block py-1">
          Ask for a new code
        </a>
      </>
    ),
  };
});
