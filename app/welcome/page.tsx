import { redirect } from "next/navigation";
import { Field } from "@/app/_components/field";
import { PostForm } from "@/app/_components/post-form";
import { definePage } from "@/app/_server/define-page";
import { HOME_PATHS } from "@/app/_server/home-path";
import { LocalPath } from "@/app/_server/local-path";
import { getSetupProgress } from "@/lib/features/settings";

export default definePage({ access: "signed_in" }, async ({ context, actor, query, form }) => {
  const requestedPath = LocalPath.parse(query.next);
  const needsSetup =
    requestedPath === "/" && actor.role === "owner" && !(await getSetupProgress(context)).hasName;
  const defaultPath = needsSetup ? "/staff/setup" : HOME_PATHS[actor.role];
  const next = requestedPath === "/" ? defaultPath : requestedPath;
  if (actor.name !== null) redirect(next);
  return {
    title: "Welcome",
    lead: "Tell us who you are. We only ask once.",
    width: "narrow",
    content: (
      <PostForm action="/api/profile" hidden={{ next }} className="card space-y-5">
        <Field
          name="name"
          label="Your full name"
          autoComplete="name"
          required
          maxLength={100}
          form={form}
        />
        <Field
          name="phone"
          label="Phone number"
          hint="In case we need to reach you about an appointment."
          type="tel"
          autoComplete="tel"
          required
          form={form}
        />
        <button className="button w-full">Continue</button>
      </PostForm>
    ),
  };
});
