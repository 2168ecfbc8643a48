import { nanoid } from "nanoid";
import type { ReactNode } from "react";
import { IntakeFields } from "@/app/_components/booking/intake-fields";
import { Field, type FormState } from "@/app/_components/field";
import { PostForm } from "@/app/_components/post-form";
import type { IntakeInput, IntakeQuestion } from "@/lib/features/booking";
import type { SlotChoice } from "./_booking-draft";

interface BookingFormProps {
  choice: SlotChoice;
  /** The answers that were entered before sign-in. */
  answers?: IntakeInput;
  form: FormState | null;
}

export function toHiddenFields(choice: SlotChoice, answers: IntakeInput = {}): NodeJS.Dict<string> {
  const entries = Object.entries(answers).map(([key, text]) => [`answers.${key}`, text] as const);
  return { ...choice, ...Object.fromEntries(entries) };
}

export function DetailsForm({
  choice,
  answers,
  form,
  questions,
  isSignedIn,
}: BookingFormProps & { questions: IntakeQuestion[]; isSignedIn: boolean }): ReactNode {
  return (
    <PostForm
      action={isSignedIn ? "/api/book/profile" : "/api/book/code"}
      hidden={{ ...choice, nonce: nanoid() }}
      className="card space-y-5"
    >
      {!isSignedIn && (
        <Field
          name="email"
          label="Email address"
          hint="Booked online with us before? This is all we need."
          type="email"
          autoComplete="email"
          required
          form={form}
        />
      )}
      <Field
        name="name"
        label="Your full name"
        autoComplete="name"
        required={isSignedIn}
        maxLength={100}
        form={form}
      />
      <Field
        name="phone"
        label="Phone number"
        hint="In case we need to reach you about this appointment."
        type="tel"
        autoComplete="tel"
        required={isSignedIn}
        form={form}
      />
      <IntakeFields questions={questions} values={answers} form={form} />
      {/* A returning customer may leave required questions blank, so only the server validates. */}
      <button className="button w-full" formNoValidate={!isSignedIn && questions.length > 0}>
        {isSignedIn ? "Continue" : "Email me a code"}
      </button>
    </PostForm>
  );
}

export function BirthDateForm({ choice, answers, form }: BookingFormProps): ReactNode {
  const hidden = toHiddenFields(choice, answers);
  return (
    <>
      <PostForm action="/api/book/birth-date" hidden={hidden} className="card space-y-5">
        <Field name="dateOfBirth" label="Date of birth" type="date" required form={form} />
        <button className="button w-full">Continue</button>
      </PostForm>
      <PostForm action="/api/book" hidden={{ ...hidden, isNewCustomer: "on" }}>
        <button className="link py-1">I haven&apos;t been here before</button>
      </PostForm>
    </>
  );
}
