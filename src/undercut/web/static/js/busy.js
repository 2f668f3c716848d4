// A button whose work takes a moment, and may fail.

/**
 * A second tap meanwhile does nothing.
 * @param {HTMLElement} button
 * @param {HTMLElement} problem Where a failure is shown.
 * @param {() => Promise<void>} work
 */
export function attachWork(button, problem, work) {
  button.addEventListener("click", async () => {
    if (button.getAttribute("aria-disabled") === "true") return;
    button.setAttribute("aria-disabled", "true");
    problem.textContent = "";
    await work().catch((error) => problem.replaceChildren(error.message));
    button.removeAttribute("aria-disabled");
  });
}
