import { redirect } from "next/navigation";
import type { ComponentProps } from "react";
import { Field } from "@/app/_components/field";
import { PostForm } from "@/app/_components/post-form";
import type { Screen } from "@/app/_components/screen";
import { definePage } from "@/app/_server/define-page";
import { withQuery } from "@/app/_server/local-path";
import {
  findBillLink,
  getVerifiedAccountId,
  isBillLinkLocked,
  type BillLinkFact,
} from "@/lib/features/billing";
import { getCurrentActor } from "@/lib/platform/auth/current-user";

const SIGN_IN_PATH = withQuery("/sign-in", { next: "/billing" });

const FIELDS_BY_FACT = {
  date_of_birth: {
    label: "Date of birth",
    hint: "Of the person that our message is addressed to.",
    type: "date",
    autoComplete: "bday",
  },
  phone: {
    label: "Phone number",
    hint: "The number that we have on file for you.",
    type: "tel",
    autoComplete: "tel",
  },
  zip: { label: "ZIP code", inputMode: "numeric", autoComplete: "postal-code" },
} satisfies Record<BillLinkFact, Omit<ComponentProps<typeof Field>, "name">>;

function renderSignInScreen(reason: string, isSignedIn: boolean): Screen {
  return {
    title: "Sign in to see your account",
    lead: `${reason} You can also call us.`,
    width: "narrow",
    content: (
      <a href={isSignedIn ? "/billing" : SIGN_IN_PATH} className="button">
        {isSignedIn ? "Continue" : "Sign in with your email"}
      </a>
    ),
  };
}

/** Mail scanners request every link, so GET writes nothing and renders no value from the account. */
export default definePage({ access: "public" }, async ({ app, actor, context, query, form }) => {
  const token = query.token ?? "";
  const link = await findBillLink(context, app.secret, token);
  const isSignedIn = actor !== null;
  if (!link) return renderSignInScreen("This link has expired or is incomplete.", isSignedIn);
  const sessionActor = actor ?? (await getCurrentActor());
  if (
    sessionActor &&
    getVerifiedAccountId(await app.runtime.view(sessionActor)) === link.account.id
  )
    redirect("/billing");
  if (!link.challenge) return renderSignInScreen("We need to confirm that it's you.", isSignedIn);
  if (await isBillLinkLocked(context, link.account.id))
    return renderSignInScreen("Three answers didn't match, so this link is locked.", isSignedIn);
  return {
    title: "Confirm it's you",
    lead: "One question keeps your account private.",
    width: "narrow",
    content: (
      <>
        <PostForm action="/api/bill-link" hidden={{ token }} className="card space-y-5">
          <Field name="secret" {...FIELDS_BY_FACT[link.challenge.fact]} required form={form} />
          {actor && <p className="text-sm text-muted">This signs {actor.email} out.</p>}
          <button className="button w-full">Continue</button>
        </PostForm>
        <a href={isSignedIn ? "/billing" : SIGN_IN_PATH} className="link">
          {isSignedIn ? "Stay signed in instead" : "Sign in with your email instead"}
        </a>
      </>
    ),
  };
});
