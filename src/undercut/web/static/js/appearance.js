// Applies the saved look before the first paint, which a module would be too late for.

{
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  /** @type {Record<string, string>} */
  let chosen = {};
  try {
    chosen = JSON.parse(localStorage.getItem("undercut.preferences") ?? "{}") ?? {};
  } catch {
    // Storage is blocked, so there is nothing saved.
  }

  const apply = () => {
    const { theme = "auto", deck = "two", print = "standard" } = chosen;
    const scheme = theme === "auto" ? (prefersDark.matches ? "dark" : "light") : theme;
    Object.assign(document.documentElement.dataset, { theme, scheme, deck, print });
  };
  apply();
  prefersDark.addEventListener("change", apply);
  addEventListener("preferred", (event) => {
    chosen = /** @type {CustomEvent} */ (event).detail;
    apply();
  });
}
