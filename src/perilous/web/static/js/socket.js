// The one connection to the table: it says where this tab is, and hears what to show.

import { byId } from "./notices.js";

const SEAT_GONE = 4401;
const QUIET = 25_000;
const PATIENCE = 6_000;

/**
 * @param {() => object} place
 * @param {(frame: any) => void} hear
 * @returns {() => void} tells the server where this tab now is
 */
export function connect(place, hear) {
  /** @type {WebSocket | null} */
  let socket = null;
  let failures = 0;
  let timer = 0;

  function after(delay, action) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function show(state) {
    document.documentElement.dataset.connection = state;
    byId("connection").textContent = state === "lost" ? "Connection lost. Trying again…" : "";
  }

  function open() {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/table/${document.body.dataset.table}/socket`);
    after(PATIENCE * 2, lose);
    socket.onopen = tell;
    socket.onclose = (event) => (event.code === SEAT_GONE ? location.reload() : lose());
    socket.onmessage = (event) => {
      failures = 0;
      show("live");
      after(QUIET, probe);
      hear(JSON.parse(event.data));
    };
  }

  function lose() {
    if (socket) {
      socket.onopen = socket.onclose = socket.onmessage = null;
      socket.close();
    }
    socket = null;
    show("lost");
    after(Math.min(250 * 2 ** failures++, 8000) * (1 + Math.random() / 2), open);
  }

  function tell() {
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(place()));
  }

  // A phone that slept can hold a socket that looks open and is not. Only an answer proves it.
  function probe() {
    if (!socket) return open();
    tell();
    after(PATIENCE, lose);
  }

  document.addEventListener("visibilitychange", () => document.hidden || probe());
  addEventListener("online", probe);
  addEventListener("offline", lose);
  addEventListener("pageshow", (event) => event.persisted && probe());
  open();
  return tell;
}
