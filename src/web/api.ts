import type { ErrorReply } from "./shared/protocol.js";

/** Its status is 0 if the server did not answer. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export async function call<Reply>(
  path: string,
  { method, body, token }: { method?: string; body?: unknown; token?: string } = {},
): Promise<Reply> {
  const response = await fetch(path, {
    method: method ?? (body === undefined ? "GET" : "POST"),
    headers: { "Content-Type": "application/json", ...(token ? { Authorization: `Bearer ${token}` } : {}) },
    body: JSON.stringify(body),
  }).catch(() => undefined);
  const reply = await response?.json().catch(() => undefined);
  if (!response || reply === undefined) throw new ApiError(0, "The server cannot be reached. Try again in a moment.");
  if (response.ok) return reply;
  throw new ApiError(response.status, (reply as ErrorReply).error.message);
}
