// A new step of the builder starts at its top, and Enter goes on to the next step instead of finishing early.

let shown = "";

document.addEventListener("perilous:drawn", () => {
  const step = document.querySelector(".builder > section:not([hidden])")?.id ?? "";
  if (shown && step && step !== shown) scrollTo(0, 0);
  shown = step;
});

document.addEventListener("keydown", (event) => {
  const field = event.target;
  if (event.key !== "Enter" || !(field instanceof HTMLInputElement) || !field.closest("form.builder")) return;
  const next = document.querySelector(".builder-bar .primary[type=button]");
  if (next instanceof HTMLElement) event.preventDefault(), next.click();
});
