import type { ComponentProps, ReactNode } from "react";
import { Field } from "@/app/_components/field";
import { getMinorUnitScale, toMajorUnits } from "@/lib/shared/money/money";

/** A null `amountMinor` is a stored empty value, which replaces the submitted one after a conflict. */
type Props = ComponentProps<typeof Field> & { currency: string; amountMinor?: number | null };

export function MoneyField({ currency, amountMinor, ...field }: Props): ReactNode {
  const decimals = Math.round(Math.log10(getMinorUnitScale(currency)));
  const emptyValue = amountMinor === null ? "" : undefined;
  return (
    <Field
      inputMode="decimal"
      autoComplete="off"
      className="max-w-44 tabular-nums"
      defaultValue={
        amountMinor ? toMajorUnits(amountMinor, currency).toFixed(decimals) : emptyValue
      }
      {...field}
    />
  );
}
