// Resolves from this directory's node_modules, which the benchmark installs on first use.
export { Annotation, Command, interrupt, START, StateGraph } from "@langchain/langgraph";
export { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
