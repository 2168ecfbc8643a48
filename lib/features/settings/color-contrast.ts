/** At this ratio against white, the accent still meets WCAG's 4.5 on a tint of itself. */
const MIN_CONTRAST = 5.3;

/** WCAG 2's contrast ratio. */
function calculateContrastWithWhite(channels: number[]): number {
  const [red = 0, green = 0, blue = 0] = channels
    .map((channel) => channel / 255)
    .map((level) => (level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4));
  return 1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05);
}

/** Darkens `color` (`#rrggbb`) until its contrast with white reaches `MIN_CONTRAST`. */
export function ensureMinimumContrast(color: string): string {
  let channels = [...Buffer.from(color.slice(1), "hex")];
  while (calculateContrastWithWhite(channels) < MIN_CONTRAST) {
    channels = channels.map((channel) => Math.floor(channel * 0.98));
  }
  return `#${Buffer.from(channels).toString("hex")}`;
}
