// What the page itself has to say: refusals, toasts, explanations and news for screen readers.

export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

function element(tag, className, text) {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

export function announce(lines) {
  const announcer = byId("announcer");
  announcer.append(...lines.slice(-5).map((line) => element("p", "", line)));
  while (announcer.children.length > 10) announcer.firstChild?.remove();
}

export function clearRefusals() {
  for (const each of document.querySelectorAll(".refusal[data-local]")) each.remove();
}

/** Shows why something was not done, beside what asked for it. */
export function refuse(source, message) {
  if (!source.isConnected || source.closest("#toast, .topbar, .tabs")) return toast(message, { bad: true });
  const note = element("p", "refusal", message);
  note.setAttribute("role", "alert");
  note.setAttribute("data-local", "");
  const actions = source.matches("form") ? source.querySelector(":scope > .actions") : null;
  if (actions) actions.prepend(note);
  else if (source.matches("form")) source.append(note);
  else (source.closest(".row, .actions, .chips") ?? source).after(note);
  note.scrollIntoView({ block: "nearest" });
}

let fading = 0;

export function toast(text, { undo = 0, bad = false } = {}) {
  const box = byId("toast");
  box.replaceChildren(element("span", "", text));
  box.classList.toggle("bad", bad);
  if (bad) announce([text]);
  if (undo) {
    const button = element("button", "", "Undo");
    Object.assign(button.dataset, { command: "undo", fields: JSON.stringify({ entry: undo }) });
    box.append(button);
  }
  clearTimeout(fading);
  fading = setTimeout(() => box.replaceChildren(), bad ? 10000 : 5000);
}

export function explain(title, text) {
  byId("tip-title").textContent = title;
  byId("tip-text").textContent = text;
  /** @type {HTMLDialogElement} */ (byId("tip")).showModal();
}

/** The clipboard API is missing on plain HTTP, where most tables are played. */
export function copy(input) {
  input.select();
  toast(document.execCommand("copy") ? "Copied." : "It is selected. Copy it from there.");
}
