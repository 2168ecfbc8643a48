import { nanoid } from "nanoid";
import { Field } from "@/app/_components/field";
import { PostForm } from "@/app/_components/post-form";
import { definePage } from "@/app/_server/define-page";

export default definePage({ access: "public" }, ({ query, form }) => ({
  title: "Become the owner",
  lead: "This link works once. The address that you give becomes the owner's sign-in, so check it well.",
  width: "narrow",
  content: (
    <PostForm
      action="/api/first-owner"
      hidden={{ token: query.token ?? "", nonce: nanoid() }}
      className="card space-y-5"
    >
      <Field
        name="email"
        label="Your email address"
        type="email"
        autoComplete="email"
        required
        form={form}
      />
      <button className="button w-full">Make me the owner</button>
    </PostForm>
  ),
}));
