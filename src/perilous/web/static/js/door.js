// A link keeps its secret in the fragment, which no server logs. This hands it to the form that trades it for a cookie.

function useLink() {
  const input = /** @type {HTMLInputElement} */ (document.querySelector("[data-secret]"));
  if (location.hash.length < 2) return;
  input.value = location.hash.slice(1);
  if (input.dataset.secret !== "at-once") return;
  history.replaceState(null, "", location.pathname);
  input.form?.requestSubmit();
}

addEventListener("hashchange", useLink);
useLink();

export {};
