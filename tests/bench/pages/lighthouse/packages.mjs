// Resolves from this directory's node_modules, which the benchmark installs on first use.
export { default as lighthouse } from "lighthouse";
