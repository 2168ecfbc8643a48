import { nanoid } from "nanoid";
import { PhoneLink } from "@/app/_components/business-details";
import { Field } from "@/app/_components/field";
import { Notice } from "@/app/_components/notice";
import { PostForm } from "@/app/_components/post-form";
import { definePage } from "@/app/_server/define-page";
import { LocalPath, withQuery } from "@/app/_server/local-path";
import { DemoSignIn } from "@/app/demo/_demo-sign-in";
import { getOidcProviderLabel } from "@/lib/platform/auth/sign-in/oidc-sign-in";
import { getConfig } from "@/lib/platform/config/config";

export default definePage({ access: "public" }, async ({ app, context, business, query, form }) => {
  const next = LocalPath.parse(query.next);
  const { from, portalUrl } = await app.mailer.addresses();
  const hasMail = from !== null;
  const emailForm = (
    <PostForm action="/api/sign-in" hidden={{ next, nonce: nanoid() }} className="card space-y-5">
      <Field
        name="email"
        label="Email address"
        type="email"
        autoComplete="email"
        required
        form={form}
      />
      <button className="button w-full">
        {hasMail ? "Email me a code" : "Print my link in the terminal"}
      </button>
    </PostForm>
  );
  const oidcLabel = await getOidcProviderLabel(context);
  // A link, because the CSP's `form-action` blocks a form's redirect to another origin. It uses the
  // public origin, to which the provider redirects back.
  const oidcLink = oidcLabel !== null && (
    <a href={portalUrl + withQuery("/api/sign-in/oidc", { next })} className="button-plain w-full">
      Sign in with {oidcLabel}
    </a>
  );
  const notice = query.failed === "oidc" && (
    <Notice tone="caution">
      <p>
        That sign-in didn&apos;t work. It needs an email address that your provider has verified.
        Try again, or use a code.
      </p>
    </Notice>
  );
  if (hasMail) {
    return {
      title: "Sign in",
      notice,
      lead: "We will email you a code. There is no password, and no need to register first.",
      width: "narrow",
      content: (
        <>
          {getConfig().DUEBOOK_DEMO && <DemoSignIn next={next} />}
          {emailForm}
          {oidcLink}
        </>
      ),
    };
  }
  return {
    title: "Signing in isn't open yet",
    notice,
    lead: business.phone ? (
      <>
        To reach us, call <PhoneLink phone={business.phone} />.
      </>
    ) : (
      "Please get in touch with us directly."
    ),
    width: "narrow",
    content: (
      <details open={form !== null} className="space-y-4">
        <summary className="link">I work here</summary>
        {emailForm}
        {oidcLink}
      </details>
    ),
  };
});
