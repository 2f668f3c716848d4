// Forms that ask before they are sent. The question is in their data attributes.

import { confirmed } from "./dialogs.js";

for (const form of document.querySelectorAll("form")) {
  const { asks: title, warning: text = "", yes = "" } = form.dataset;
  if (!title) continue;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (await confirmed({ title, text, yes })) form.submit();
  });
}
