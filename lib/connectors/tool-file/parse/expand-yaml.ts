import { isAlias, isMap, isScalar, isSeq, type Alias, type Node, type Pair } from "yaml";

/** These allow an anchor shared by hundreds of tools, and stop exponential alias expansion. */
const MAX_DEPTH = 64;
const MAX_VALUES = 200_000;
const MAX_CHARACTERS = 16 * 1024 * 1024;

function isMergeKey(key: unknown): boolean {
  return isScalar(key) && key.type === "PLAIN" && key.source === "<<";
}

/**
 * Converts `root` to plain data, with a separate copy for each alias. Throws if a limit is exceeded.
 * The library's `toJS` scans the document for each alias, which takes quadratic time.
 */
export function expandYaml(root: unknown, aliasTargets: ReadonlyMap<Alias, Node>): unknown {
  let valueCount = 0;
  let characterCount = 0;
  const resolveAlias = (node: unknown): unknown => (isAlias(node) ? aliasTargets.get(node) : node);

  function countCharacters<T>(value: T): T {
    if (typeof value === "string") characterCount += value.length;
    if (characterCount > MAX_CHARACTERS) throw new Error("The file expands to over 16 MiB");
    return value;
  }

  /** An explicit key overrides a merged one, and an earlier merge source overrides a later one. */
  function expandPairs(pairs: Pair[], depth: number): object {
    const members = new Map<string, unknown>();
    for (const { key, value } of pairs) {
      if (!isMergeKey(key)) {
        members.set(countCharacters(String(key)), expandNode(value, depth + 1));
        continue;
      }
      const merged = resolveAlias(value);
      for (const source of isSeq(merged) ? merged.items : [merged]) {
        if (!isMap(resolveAlias(source))) {
          throw new Error("Merge sources must be maps or map aliases");
        }
        for (const [name, member] of Object.entries(expandNode(source, depth + 1) as object)) {
          members.getOrInsert(name, member);
        }
      }
    }
    return Object.fromEntries(members);
  }

  function expandNode(nodeOrAlias: unknown, depth: number): unknown {
    valueCount += 1;
    if (valueCount > MAX_VALUES) throw new Error(`The file expands to over ${MAX_VALUES} values`);
    if (depth > MAX_DEPTH) throw new Error(`The file is nested over ${MAX_DEPTH} levels deep`);
    const node = resolveAlias(nodeOrAlias);
    if (isMap(node)) return expandPairs(node.items, depth);
    if (isSeq(node)) return node.items.map((item) => expandNode(item, depth + 1));
    return isScalar(node) ? countCharacters(node.value) : null;
  }

  return expandNode(root, 0);
}
