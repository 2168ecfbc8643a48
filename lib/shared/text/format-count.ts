/** "1 day", "1,200 days". Pass both forms of a `noun` with an irregular plural. */
export function formatCount(count: number, noun: string | { one: string; many: string }): string {
  const { one, many } = typeof noun === "string" ? { one: noun, many: `${noun}s` } : noun;
  return `${count.toLocaleString("en-US")} ${count === 1 ? one : many}`;
}
