export type Shortcut = [description: string, keys: string];

/** Listed in the shortcuts dialog and in the schedule's footer. */
export const SCHEDULE_SHORTCUTS: Shortcut[] = [
  ["Next day or week", "J"],
  ["Previous day or week", "K"],
  ["Today", "T"],
  ["Go to a time", "Arrow keys"],
  ["Next appointment", "Page Down"],
  ["Previous appointment", "Page Up"],
  ["Open, book or drop", "Enter"],
  ["Move with the arrow keys", "M"],
  ["Resize in a move", "Shift + ↑ or ↓"],
  ["Cancel or close", "Escape"],
];
