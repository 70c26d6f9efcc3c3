/** The page polls the server. It keeps no connection open, so a restart of the server loses nothing. */
import { useLayoutEffect, useState } from "hono/jsx/dom";
import { messageOf } from "../../system/errors.ts";

const TOKEN = "gatewright-token";

/** The server cannot be reached, or does not know this page's token. */
class Disconnected extends Error {}

/** Removes the token from the URL, where others could see it or it could be copied with a link. */
export function takeToken(): void {
  const token = /^#token=([\w-]+)$/.exec(location.hash)?.[1];
  if (token === undefined) return;
  localStorage.setItem(TOKEN, token);
  history.replaceState(null, "", "#/");
}

export async function request<T>(path: string, body?: object): Promise<T> {
  const headers = { Authorization: `Bearer ${localStorage.getItem(TOKEN) ?? ""}` };
  const sent = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const lost = (): never => {
    throw new Disconnected("The server does not answer. This page will update as soon as gatewright ui runs again.");
  };
  const response = await fetch(`/api/runs${path}`, { headers, ...sent }).catch(lost);
  const token = response.headers.get("Gatewright-Token");
  if (token) localStorage.setItem(TOKEN, token);
  const answer: { data: T; error?: string } = await response.json().catch(lost);
  if (response.ok) return answer.data;
  throw response.status === 401 ? new Disconnected(answer.error) : new Error(answer.error);
}

export interface Polled<T> {
  /** The last response. It is kept while the server cannot be reached. */
  data?: T | undefined;
  error?: string;
  isDisconnected?: boolean;
}

/**
 * Polls every `ms`. With 0 it stops at the first response. A change of `version` or `path` fetches again at once, and
 * the old data stays until the new arrives. Where that would mislead, give the component a key.
 */
export function usePolled<T>(path: string, ms: number, version?: unknown): Polled<T> {
  const [state, setState] = useState<Polled<T>>({});
  useLayoutEffect(() => {
    let isOver = false;
    let last: string | undefined;
    let timer: number | undefined;
    const ask = async (): Promise<void> => {
      // A hidden page needs only the list of runs, for its notifications.
      if (path === "" || !document.hidden || last === undefined) {
        try {
          const data = await request<T>(path);
          const text = JSON.stringify(data);
          if (!isOver && text !== last) setState({ data });
          last = text;
        } catch (error) {
          const isDisconnected = error instanceof Disconnected;
          if (!isOver)
            setState((old) => ({
              data: isDisconnected ? old.data : undefined,
              error: messageOf(error),
              isDisconnected,
            }));
          last = undefined;
        }
      }
      if (!isOver && (ms > 0 || last === undefined)) timer = setTimeout(ask, ms || 2000);
    };
    void ask();
    return () => {
      isOver = true;
      clearTimeout(timer);
    };
  }, [path, ms, version]);
  return state;
}
