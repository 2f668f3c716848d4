// Asks the server for something on a page's behalf. Failures have messages that are fit to show.

export const UNREACHABLE = "Can't reach the server. Try again in a moment.";
// Statuses after which asking again is no use.
export const FINAL_REFUSALS = [401, 403, 404];

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function respond(path, options) {
  const response = await fetch(path, options).catch(() => undefined);
  if (response?.ok) return response;
  const refusal = await response?.json().catch(() => undefined);
  throw Object.assign(new Error(refusal?.message ?? UNREACHABLE), { status: response?.status });
}

/**
 * @param {string} path
 * @param {object} [body] Makes it a POST.
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function request(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const options = body && { method: "POST", headers, body: JSON.stringify(body) };
  return (await respond(path, { ...options, signal })).json();
}
