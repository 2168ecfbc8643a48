import { nanoid } from "nanoid";
import type { ReactNode } from "react";
import { Field, type FormState } from "@/app/_components/field";
import { PostForm } from "@/app/_components/post-form";
import type { Person } from "@/lib/features/people";
import { formatPhone } from "@/lib/shared/text/contact-details";

interface Props {
  person: Person;
  country: string;
  form: FormState | null;
}

export function PersonForm({ person, country, form }: Props): ReactNode {
  const { id, name, phone, isSelf, version } = person;
  return (
    <PostForm
      action={`/api/profile/people/${id}`}
      hidden={{ version, nonce: nanoid() }}
      className="card space-y-5"
    >
      <Field
        name="name"
        label={isSelf ? "Your full name" : "Their full name"}
        defaultValue={name}
        autoComplete={isSelf ? "name" : "off"}
        required
        maxLength={100}
        form={form}
      />
      <Field
        name="phone"
        label={isSelf ? "Phone number" : "Their phone number (optional)"}
        type="tel"
        defaultValue={phone === null ? "" : formatPhone(phone, country)}
        autoComplete={isSelf ? "tel" : "off"}
        required={isSelf && phone !== null}
        form={form}
      />
      <button className="button">Save changes</button>
    </PostForm>
  );
}
