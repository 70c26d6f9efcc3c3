import type { Child } from "hono/jsx";
import type { Element } from "../parts/format.ts";
import type { Polled } from "./api.ts";

/** A lost connection is not shown here, because the top of the page shows it once. */
export function Loaded<T>({ from, show }: { from: Polled<T>; show: (data: T) => Child }): Element {
  if (from.data !== undefined) return <div>{show(from.data)}</div>;
  return (
    <p class={from.error && !from.isDisconnected ? "banner" : "empty"}>
      {from.isDisconnected ? "" : (from.error ?? "Loading…")}
    </p>
  );
}
