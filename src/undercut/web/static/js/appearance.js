// Applies the saved theme and deck before the first paint, which a module would be too late for.

try {
  const { theme, deck } = JSON.parse(localStorage.getItem("undercut.preferences") ?? "{}");
  Object.assign(document.documentElement.dataset, { theme: theme ?? "auto", deck: deck ?? "two" });
} catch {
  // Storage is blocked, so there is nothing saved.
}
