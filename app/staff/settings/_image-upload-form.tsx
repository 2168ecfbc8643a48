import type { ReactNode } from "react";
import { Field, type FormState } from "@/app/_components/field";
import { IMAGE_MEDIA_TYPES, IMAGE_REQUIREMENTS_MESSAGE } from "@/lib/features/settings";

interface Props {
  action: string;
  fieldName: "logo" | "photo";
  version: string;
  form: FormState | null;
}

export function ImageUploadForm({ action, fieldName, version, form }: Props): ReactNode {
  return (
    <form
      method="post"
      action={action}
      encType="multipart/form-data"
      className="flex flex-col gap-5"
    >
      <input type="hidden" name="version" value={version} />
      <Field
        name={fieldName}
        label="Image file"
        hint={IMAGE_REQUIREMENTS_MESSAGE}
        type="file"
        accept={IMAGE_MEDIA_TYPES.join()}
        required
        form={form}
        className="file:mr-3 file:cursor-pointer file:font-semibold file:text-accent"
      />
      <button className="button sm:self-start">{`Upload ${fieldName}`}</button>
    </form>
  );
}
