import type { ServiceColor } from "@/lib/features/booking";

/** Ink text has a contrast of over 10:1 on each background, and each border over 3:1 on white. */
export const SERVICE_COLOR_CLASSES = {
  blue: "border-sky-600 bg-sky-100",
  green: "border-green-700 bg-green-100",
  purple: "border-purple-600 bg-purple-100",
  orange: "border-orange-600 bg-orange-100",
  pink: "border-pink-600 bg-pink-100",
  teal: "border-teal-700 bg-teal-100",
  yellow: "border-yellow-700 bg-yellow-100",
  indigo: "border-indigo-600 bg-indigo-200",
  lime: "border-lime-700 bg-lime-200",
  brown: "border-amber-900 bg-[#eadfd3]",
} satisfies Record<ServiceColor, string>;
