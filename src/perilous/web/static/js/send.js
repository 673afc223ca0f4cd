// Posts a command, and keeps trying with the same key until the server gives an answer.

import { constants, merge, payload } from "./fields.js";
import { clearRefusals, refuse } from "./notices.js";

const PAUSES = [300, 700, 1500, 3000, 5000, 5000];
const PATIENCE = 10_000;

// crypto.randomUUID is missing on plain HTTP.
const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((each) => each.toString(36)).join("-");

/** Keys whose outcome is unknown, by request, so that tapping again is one more retry and not a second roll. */
const unanswered = new Map();

async function postCommand(command) {
  const body = JSON.stringify(command);
  const key = unanswered.get(body) ?? newKey();
  const headers = { "Content-Type": "application/json", "Idempotency-Key": key };
  const url = `/api/tables/${document.body.dataset.table}/commands`;
  unanswered.set(body, key);
  let response = null;
  for (const pause of [0, ...PAUSES]) {
    if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
    response = await post(url, { headers, body, signal: AbortSignal.timeout(PATIENCE) });
    if (response && response.status <= 500 && response.status !== 429) {
      unanswered.delete(body);
      break;
    }
  }
  return response;
}

/** The answer, read in full, or null if none came. */
async function post(url, options) {
  try {
    const response = await fetch(url, { method: "POST", ...options });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    return { ok: response.ok, status: response.status, body: await (isJson ? response.json() : response.text()) };
  } catch {
    return null;
  }
}

/** A form whose file input has no name sends that file as the body, and its other fields as the query. */
function postElsewhere(url, form, fields) {
  const file = form?.querySelector("input[type=file]:not([name])")?.files[0];
  if (!file) return post(url, { headers: { "Content-Type": "application/json" }, body: JSON.stringify(fields) });
  const query = new URLSearchParams({ ...fields, filename: file.name });
  return post(`${url}${url.includes("?") ? "&" : "?"}${query}`, { body: file });
}

/**
 * Sends what a form and its button, or a button alone, declare.
 * @returns the answer's body, or undefined once a refusal has been shown
 */
export async function send(form, button, given = null) {
  const source = form ?? button;
  if (source.hasAttribute("aria-busy")) return undefined;
  source.setAttribute("aria-busy", "true");
  clearRefusals();
  try {
    const declarer = button?.matches("[data-command], [data-post]") ? button : form;
    const fields = [constants(form), given ?? (form ? await payload(form) : {}), constants(button)].reduce(merge);
    const type = declarer.getAttribute("data-command");
    const url = declarer.getAttribute("data-post");
    const response = await (url ? postElsewhere(url, form, fields) : postCommand({ ...fields, type }));
    if (response?.ok) return response.body;
    const silence = response ? "The table could not answer. Try again." : "The table cannot be reached. Try again.";
    refuse(source, response?.body?.error?.message ?? silence);
    return undefined;
  } finally {
    source.removeAttribute("aria-busy");
  }
}
