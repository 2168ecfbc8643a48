import type { ReactNode } from "react";
import type { FieldError } from "@/lib/shared/result";

/** Links each error to the input whose id equals its `field`. */
export function ErrorSummary({
  message,
  fields,
}: {
  message: string;
  fields: FieldError[];
}): ReactNode {
  return (
    <div role="alert" className="space-y-1 rounded-xl border border-danger/40 bg-danger-soft p-4">
      <p className="font-semibold text-danger">There is a problem</p>
      {fields.length === 0 ? (
        <p>{message}</p>
      ) : (
        <ul>
          {fields.map((error, index) => (
            <li key={index}>
              <a
                href={`#${error.field}`}
                className="inline-block py-0.5 underline underline-offset-4"
              >
                {error.message}
              </a>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
