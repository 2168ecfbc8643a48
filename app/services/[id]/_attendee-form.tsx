import type { ReactNode } from "react";
import { Field, RadioGroup } from "@/app/_components/field";
import { InvokeForm } from "@/app/_components/post-form";
import { withQuery } from "@/app/_server/local-path";
import { SlotSearchInput } from "@/lib/features/booking";
import type { Person } from "@/lib/features/people";
import type { JsonObject } from "@/lib/shared/json";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";

interface Props {
  path: string;
  query: NodeJS.Dict<string>;
  people: Person[];
  known: JsonObject;
}

/**
 * Selects a person on the login, or a new one. It precedes the slot picker, because availability
 * depends on the person.
 */
export function AttendeeForm({ path, query, people, known }: Props): ReactNode {
  const { name, phone } = SlotSearchInput.parse(known);
  const isNew = query.for ? query.for === "new" : name !== undefined;
  const toggleUrl = withQuery(path, {
    for: isNew ? "known" : "new",
    ...(query.change && { change: "1" }),
  });
  const options = people.map(({ id, name, isSelf }) => ({
    value: id,
    label: isSelf ? `${wrapBidiIsolate(name)} (you)` : name,
  }));
  const checked = people.find(({ id }) => id === known.person) ?? people[0];
  // An empty `name` fails validation, whereas an absent one would book for the user. Intake
  // `answers` describe the previous attendee.
  const attendee = {
    person: undefined,
    name: isNew ? "" : undefined,
    phone: undefined,
    answers: undefined,
  };
  return (
    <InvokeForm tool="book" known={{ ...known, ...attendee }} className="card space-y-5">
      {isNew ? (
        <>
          <Field
            name="arguments.name"
            label="Their full name"
            defaultValue={name}
            required
            maxLength={100}
            autoComplete="off"
          />
          <Field
            name="arguments.phone"
            label="Their phone number (optional)"
            type="tel"
            defaultValue={phone}
            autoComplete="off"
          />
        </>
      ) : (
        <RadioGroup
          name="arguments.person"
          legend="Who is it for?"
          options={options}
          checked={checked?.id}
        />
      )}
      <div className="actions">
        <button className="button">{query.change ? "Continue" : "Choose a time"}</button>
        <a href={toggleUrl} className="link py-2 text-center">
          {isNew ? "Choose from my list" : "Book for someone else"}
        </a>
      </div>
    </InvokeForm>
  );
}
