import {
  circuitBreaker,
  CircuitState,
  ConsecutiveBreaker,
  handleWhenResult,
  isBrokenCircuitError,
  type CircuitBreakerPolicy,
} from "cockatiel";
import { createDefiniteFailure, type ApiCallResult } from "./classify-response";
import type { HttpRequest } from "./http-request";

type CircuitBreakerExecutor = (
  request: HttpRequest,
  attempt: () => Promise<ApiCallResult>,
) => Promise<ApiCallResult>;

const CIRCUIT_OPEN_FAILURE = createDefiniteFailure(
  "TOOL_UNREACHABLE",
  "The other system has been failing, so it was left alone.",
);

/** A 4xx response shows that the API is available, so it is not a circuit failure. */
function isCircuitFailure(attempt: ApiCallResult): boolean {
  return !attempt.ok && Math.floor((attempt.status ?? 0) / 100) !== 4;
}

/** One in-memory circuit breaker per tool. */
export function createCircuitBreakers(): CircuitBreakerExecutor {
  const circuits = new Map<string, CircuitBreakerPolicy>();

  function getCircuit({ toolId, breaker }: HttpRequest): CircuitBreakerPolicy {
    const key = `${toolId} ${breaker.threshold} ${breaker.resetMs}`;
    return circuits.getOrInsertComputed(key, () =>
      circuitBreaker(
        handleWhenResult((result) => isCircuitFailure(result as ApiCallResult)),
        { breaker: new ConsecutiveBreaker(breaker.threshold), halfOpenAfter: breaker.resetMs },
      ),
    );
  }

  return async (request, attempt) => {
    const circuit = getCircuit(request);
    // cockatiel would queue this request behind its trial request, possibly past the deadline.
    if (circuit.state === CircuitState.HalfOpen) return CIRCUIT_OPEN_FAILURE;
    try {
      return await circuit.execute(attempt);
    } catch (error) {
      if (isBrokenCircuitError(error)) return CIRCUIT_OPEN_FAILURE;
      throw error;
    }
  };
}
