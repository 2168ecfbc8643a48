import type { ReactNode } from "react";
import { encode } from "uqr";

/** The quiet zone that ISO/IEC 18004 requires, in modules. */
const QUIET_ZONE_MODULES = 4;

/** One rectangle for each run of dark modules in `row`, which ends with the light quiet zone. */
function buildRowPath(row: boolean[], y: number): string {
  let path = "";
  for (let start = row.indexOf(true); start >= 0;) {
    const end = row.indexOf(false, start);
    path += `M${start} ${y}H${end}v1H${start}z`;
    start = row.indexOf(true, end);
  }
  return path;
}

export function QrCode({ text, label }: { text: string; label: string }): ReactNode {
  const { size, data } = encode(text, { ecc: "M", border: QUIET_ZONE_MODULES });
  const path = data.map(buildRowPath).join("");
  return (
    <svg
      role="img"
      aria-label={label}
      viewBox={`0 0 ${size} ${size}`}
      shapeRendering="crispEdges"
      className="size-36 shrink-0 bg-white"
    >
      <path d={path} fill="black" />
    </svg>
  );
}
