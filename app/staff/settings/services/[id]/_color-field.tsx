import type { ReactNode } from "react";
import type { FormState } from "@/app/_components/field";
import { SERVICE_COLOR_CLASSES } from "@/app/staff/_front-desk/service-color-classes";
import { SERVICE_COLORS, type ServiceColor } from "@/lib/features/booking";

export function ColorField({
  value,
  form,
}: {
  value: ServiceColor;
  form: FormState | null;
}): ReactNode {
  const checkedColor = form && !form.isConflict ? form.values.color : value;
  return (
    <fieldset id="color" className="min-w-0">
      <legend className="mb-1.5 font-medium">Color on the schedule</legend>
      <div className="grid grid-cols-2 gap-2 sm:grid-cols-5">
        {SERVICE_COLORS.map((color) => (
          <label
            key={color}
            className={`flex min-h-9 cursor-pointer items-center gap-2 rounded-md border-l-4 px-2 text-sm capitalize has-checked:font-semibold has-checked:ring-2 ${SERVICE_COLOR_CLASSES[color]}`}
          >
            <input
              type="radio"
              name="color"
              value={color}
              defaultChecked={color === checkedColor}
              className="size-4 shrink-0 accent-ink"
            />
            {color}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
