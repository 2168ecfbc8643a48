import type { ReactNode } from "react";
import { withFilters } from "@/app/_components/staff/list-controls";
import { formatChannel } from "../accounts/_format-channel";

export interface FilterSelect {
  name: string;
  label: string;
  /** The label of the option that applies no filter. */
  anyLabel: string;
  /** Labels, keyed by value. */
  options: Record<string, string>;
}

export function buildProviderSelect(providers: { id: string; name: string }[]): FilterSelect {
  const options = Object.fromEntries(providers.map(({ id, name }) => [id, name]));
  return { name: "provider", label: "Provider", anyLabel: "All providers", options };
}

interface Props {
  path: string;
  values: NodeJS.Dict<string>;
  hasDates?: boolean;
  selects?: FilterSelect[];
}

const LABEL_CLASS = "grid min-w-0 gap-1 text-sm font-medium";

function SelectField({ select, value }: { select: FilterSelect; value?: string }): ReactNode {
  const { name, label, anyLabel, options } = select;
  // An unknown value still filters the rows, so the control must not show `anyLabel`.
  const unknownOption = value && !Object.hasOwn(options, value) ? { [value]: "Not found" } : {};
  return (
    <div className={LABEL_CLASS}>
      <label htmlFor={name}>{label}</label>
      <select id={name} name={name} defaultValue={value} className="input font-normal">
        {Object.entries({ "": anyLabel, ...options, ...unknownOption }).map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

/** A GET form, so that the filters are in the URL. */
export function FilterForm({ path, values, hasDates = true, selects = [] }: Props): ReactNode {
  return (
    <form
      action={path}
      aria-label="Filters"
      className="grid grid-cols-2 items-end gap-3 sm:flex sm:flex-wrap print:hidden"
    >
      {hasDates &&
        Object.entries({ from: "From", to: "To" }).map(([name, label]) => (
          <label key={name} className={LABEL_CLASS}>
            {label}
            <input
              type="date"
              name={name}
              defaultValue={values[name]}
              className="input min-w-0 font-normal"
            />
          </label>
        ))}
      {selects.map((select) => (
        <SelectField key={select.name} select={select} value={values[select.name]} />
      ))}
      <button className="button-plain">Apply</button>
      {values.channel && (
        <p className="col-span-2 py-2 text-sm">
          <input type="hidden" name="channel" value={values.channel} />
          Channel: {formatChannel(values.channel)}.{" "}
          <a href={withFilters(path, values, { channel: undefined })} className="link">
            Show all channels
          </a>
        </p>
      )}
    </form>
  );
}
