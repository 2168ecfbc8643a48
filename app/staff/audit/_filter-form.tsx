import type { ReactNode } from "react";
import { EVENT_KINDS, type AuditFilter } from "@/lib/features/reports";

interface Props {
  action: string;
  filter: Partial<AuditFilter>;
  actors: { key: string; name: string }[];
}

function FilterField({
  name,
  label,
  children,
}: {
  name: string;
  label: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="min-w-0 space-y-1 max-sm:[&:has(select,[type=search])]:col-span-2 sm:w-38">
      <label htmlFor={`filter-${name}`} className="block text-sm font-medium text-muted">
        {label}
      </label>
      {children}
    </div>
  );
}

export function AuditFilterForm({ action, filter, actors }: Props): ReactNode {
  const getControlProps = (name: keyof AuditFilter): Record<string, string> => ({
    name,
    id: `filter-${name}`,
    defaultValue: filter[name] ?? "",
    className: "input",
  });
  return (
    <form
      role="search"
      aria-label="Audit log filters"
      action={action}
      className="grid grid-cols-2 items-end gap-3 sm:flex sm:flex-wrap print:hidden"
    >
      <FilterField name="from" label="From">
        <input type="date" {...getControlProps("from")} />
      </FilterField>
      <FilterField name="to" label="To">
        <input type="date" {...getControlProps("to")} />
      </FilterField>
      <FilterField name="actor" label="Who">
        <select {...getControlProps("actor")}>
          <option value="">Anyone</option>
          {actors.map(({ key, name }) => (
            <option key={key} value={key}>
              {name}
            </option>
          ))}
        </select>
      </FilterField>
      <FilterField name="kind" label="Kind">
        <select {...getControlProps("kind")}>
          <option value="">Everything</option>
          {Object.entries(EVENT_KINDS).map(([kind, { label }]) => (
            <option key={kind} value={kind}>
              {label}
            </option>
          ))}
        </select>
      </FilterField>
      <FilterField name="q" label="Reference">
        <input type="search" maxLength={200} placeholder="APT-7K3M9QXD" {...getControlProps("q")} />
      </FilterField>
      <button className="button-plain">Filter</button>
      {Object.values(filter).some(Boolean) && (
        <a href={action} className="link self-end py-2">
          Clear
        </a>
      )}
    </form>
  );
}
