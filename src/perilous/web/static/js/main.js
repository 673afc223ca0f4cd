// Turns the attributes that templates write into behaviour. docs/pages.md lists them.

import { values } from "./fields.js";
import { morph } from "./morph.js";
import { byId, copy, explain, toast } from "./notices.js";
import { send } from "./send.js";
import { closeSheet, go, openSheet, preview, previewSoon, resetForm, setPreference, sitDown } from "./table.js";

const SENDS = "[data-command], [data-post]";
const LEADS = "[data-go], [data-sheet], [data-close]";
const seated = "table" in document.body.dataset;

/** Goes where an element leads. `{created}` and `{entry}` in its address come from the command's answer. */
function follow(element, answer = {}) {
  const filled = (name) =>
    element.getAttribute(name)?.replaceAll("%7Bcreated%7D", answer.created).replaceAll("%7Bentry%7D", answer.id);
  const [screen, sheet] = [filled("data-go"), filled("data-sheet")];
  if (screen) go(screen);
  if (sheet) openSheet(sheet);
  if (!screen && !sheet && element.hasAttribute("data-close")) closeSheet();
}

/** What a form that sends itself was changed to while it was on its way. */
const overtaken = new WeakMap();

/** Such a form ends on its last change, and never shows a tick that was refused. */
async function sendLatest(form, button) {
  if (form.hasAttribute("aria-busy")) return void overtaken.set(form, values(form));
  let answer = await send(form, button);
  while (overtaken.has(form)) {
    const latest = overtaken.get(form);
    overtaken.delete(form);
    answer = await send(form, button, latest);
  }
  if (answer !== undefined) return answer;
  for (const tick of form.querySelectorAll("[type=checkbox], [type=radio]")) tick.checked = tick.defaultChecked;
  return undefined;
}

async function submit(form, button) {
  const says = (selector) => [button, form].find((each) => each?.matches(selector));
  // Read now: the push may have changed or removed these by the time that the answer comes.
  const lead = says(LEADS)?.cloneNode();
  const [into, quiet, reset] = [says("[data-into]")?.getAttribute("data-into"), says("[data-quiet]"), says("[data-reset]")];
  const next = says("[data-then]")?.getAttribute("data-then");
  const answer = await (form?.hasAttribute("data-auto") ? sendLatest(form, button) : send(form, button));
  if (answer === undefined) return;
  if (answer.location) return location.assign(answer.location);
  if (next) return location.assign(next.replace(/{(\w+)}/g, (_, name) => answer[name]));
  if (into) morph(byId(into), answer);
  (form ?? button).dispatchEvent(new Event("perilous:sent", { bubbles: true }));
  if (reset && form) resetForm(form);
  if (lead) follow(lead, answer);
  if (answer.text && !quiet) toast(answer.text, { undo: answer.can_undo && answer.type !== "undo" ? answer.id : 0 });
}

function step(button) {
  const input = button.parentElement.querySelector("input");
  if (button.dataset.step === "up") input.stepUp();
  else input.stepDown();
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
}

function press(button, event) {
  const { dataset } = button;
  if (button.form && button.type === "submit" && !dataset.set) {
    if (button.matches(SENDS) || button.form.matches(SENDS) || !button.matches(LEADS)) return;
  }
  if (button.matches(SENDS)) submit(null, button);
  else if (dataset.set) preview(button.form, JSON.parse(dataset.set));
  else if (dataset.step) step(button);
  else if (dataset.tip) explain(dataset.term, dataset.tip);
  else if (dataset.jump) byId(dataset.jump).scrollIntoView();
  else if (dataset.copy) copy(byId(dataset.copy));
  else if (button.matches(LEADS)) follow(button);
  else return;
  event.preventDefault();
}

function isScreen(link) {
  const [, root, table, , deeper] = link.pathname.split("/");
  const here = link.origin === location.origin && root === "table" && table === document.body.dataset.table;
  return here && deeper === undefined && !link.hasAttribute("download") && !link.target;
}

let pressedOn = null;
document.addEventListener("pointerdown", (event) => (pressedOn = event.target));

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  // A selection dragged out of a dialog also ends in a click on its backdrop.
  if (event.target instanceof HTMLDialogElement && pressedOn === event.target) return event.target.close();
  const pressed = event.target.closest("button, a[href]");
  if (pressed instanceof HTMLButtonElement) press(pressed, event);
  else if (pressed instanceof HTMLAnchorElement && isScreen(pressed) && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    byId("toast").replaceChildren();
    go(pressed.href);
  }
});

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.hasAttribute("method")) return;
  event.preventDefault();
  if (form.matches(SENDS) || event.submitter?.matches(SENDS)) submit(form, event.submitter);
  else if (form.hasAttribute("data-live")) preview(form);
  else if (form.hasAttribute("data-asks")) {
    openSheet(`${form.getAttribute("data-asks")}?${new URLSearchParams(values(form))}`);
    resetForm(form);
  }
});

document.addEventListener("input", (event) => {
  const control = /** @type {HTMLInputElement} */ (event.target);
  if (control.dataset.pref) setPreference(control.dataset.pref, control.checked);
  const form = control.form;
  if (!form?.hasAttribute("data-live")) return;
  if (control.matches("select, [type=radio], [type=checkbox]")) preview(form);
  else previewSoon(form);
});

document.addEventListener("change", (event) => {
  const control = /** @type {HTMLInputElement} */ (event.target);
  if (control.form?.hasAttribute("data-auto")) control.form.requestSubmit();
});

if (seated) sitDown();
else if (document.querySelector("[data-secret]")) import("./door.js");
