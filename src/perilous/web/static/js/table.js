// Where this tab is. The screen is the address's path, and the open sheet is its fragment.

import { constants, merge, values } from "./fields.js";
import { morph, noteRadios } from "./morph.js";
import { announce, byId } from "./notices.js";
import { connect } from "./socket.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));
const forms = new Map();
const pending = new Map();
let asked = 0;
let news = [];
let arriving = false;
let tell = () => {};

function place() {
  const [sheet, sheetQuery] = location.hash.slice(1).split("?");
  return {
    screen: location.pathname.split("/")[3] ?? "",
    query: Object.fromEntries(new URLSearchParams(location.search)),
    sheet,
    sheet_query: Object.fromEntries(new URLSearchParams(sheetQuery)),
    forms: Object.fromEntries(forms),
    prefs: [...document.documentElement.classList],
    asked,
  };
}

let typing = 0;
let typedIn = null;

function expectAnswer() {
  asked += 1;
  document.documentElement.setAttribute("data-asking", "");
}

function ask() {
  clearTimeout(typing);
  if (typedIn?.isConnected) note(typedIn);
  typedIn = null;
  expectAnswer();
  tell();
}

function note(form, extra = {}) {
  forms.set(form.closest("[data-region]").id, [constants(form), values(form), extra].reduce(merge));
}

let sheetShown = location.hash;

function moved() {
  if (location.hash !== sheetShown) {
    // On a slow line the same sheet can be opened again before the server has emptied it.
    for (const form of dialog.querySelectorAll("form")) forget(form);
    dialog.scrollTop = 0;
    sheetShown = location.hash;
  }
  if (!location.hash) showSheet(false);
  ask();
}

export function go(url) {
  arriving = new URL(url, location.href).pathname !== location.pathname;
  history[location.hash ? "replaceState" : "pushState"](null, "", url);
  moved();
}

export function openSheet(address) {
  byId("toast").replaceChildren();
  if (location.hash) history.replaceState(history.state, "", `#${address}`);
  else history.pushState({ overScreen: true }, "", `#${address}`);
  moved();
}

export function closeSheet() {
  if (!location.hash) return;
  const pushed = history.state?.overScreen;
  history.replaceState(null, "", location.pathname + location.search);
  if (pushed) history.back();
  else moved();
}

/** Has the server draw a live form again from what is in it. */
export function preview(form, extra = {}) {
  if (typedIn === form) typedIn = null;
  note(form, extra);
  ask();
}

/** As `preview`, once there is a pause in the typing. */
export function previewSoon(form) {
  typedIn = form;
  expectAnswer();
  clearTimeout(typing);
  typing = setTimeout(ask, 120);
}

function forget(form) {
  if (typedIn === form) typedIn = null;
  HTMLFormElement.prototype.reset.call(form);
  if (form.hasAttribute("data-live")) forms.delete(form.closest("[data-region]")?.id);
}

export function resetForm(form) {
  forget(form);
  if (form.hasAttribute("data-live")) ask();
}

export function setPreference(name, on) {
  const chosen = document.documentElement.classList;
  chosen.toggle(name, on);
  document.cookie = `perilous_prefs=${[...chosen].join(".")}; path=/; max-age=34560000; samesite=lax`;
  ask();
}

function showSheet(wanted) {
  if (wanted === dialog.open) return;
  if (wanted) dialog.showModal();
  else dialog.close();
  // Whatever is outside a modal dialog can be neither tapped nor heard.
  (wanted ? dialog : document.body).append(byId("notices"));
}

function fill(region, added) {
  const html = pending.get(region.id);
  if (pending.delete(region.id)) added.push(...morph(region, html));
  for (const inner of region.querySelectorAll("[data-region]")) {
    if (pending.has(inner.id) && inner.isConnected) fill(inner, added);
  }
}

function tumble(added) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const dice = added.flatMap((each) => (each.matches(".die") ? [each] : [...each.querySelectorAll(".die")]));
  dice.slice(0, 12).forEach((die, index) => {
    const start = { transform: `translateY(-14px) rotate(${index % 2 ? 200 : -250}deg) scale(.6)`, offset: 0 };
    die.animate([start], { duration: 420 + index * 70, easing: "cubic-bezier(.2, .8, .3, 1.15)" });
  });
}

function hear(frame) {
  if (frame.edition && frame.edition !== document.body.dataset.edition) return location.reload();
  for (const [id, html] of Object.entries(frame.regions)) pending.set(id, html);
  news.push(...frame.news);
  // An answer to an earlier question would put back what has since been changed.
  if (frame.asked !== asked) return;
  const added = [];
  noteRadios();
  for (const id of ["frame", "sheet-body"]) fill(byId(id), added);
  pending.clear();
  for (const id of forms.keys()) if (!byId(id)) forms.delete(id);
  showSheet(Boolean(location.hash) && byId("sheet-body").childElementCount > 0);
  if (dialog.open && !document.activeElement?.closest("dialog")) dialog.querySelector("div")?.focus({ preventScroll: true });
  if (news.length) tumble(added), announce(news);
  if (arriving) scrollTo(0, 0);
  news = [];
  arriving = false;
  settle();
}

function settle() {
  document.title = document.querySelector("[data-title]")?.getAttribute("data-title") ?? document.title;
  for (const each of document.querySelectorAll("[data-script]")) import(`./${each.getAttribute("data-script")}.js`);
  if (document.querySelector("[data-broken]")) console.error("A region could not be rendered. See the server's log.");
  document.documentElement.removeAttribute("data-asking");
  document.dispatchEvent(new Event("perilous:drawn"));
}

export function sitDown() {
  tell = connect(place, hear);
  addEventListener("popstate", moved);
  dialog.addEventListener("close", () => dialog.open || closeSheet());
}
