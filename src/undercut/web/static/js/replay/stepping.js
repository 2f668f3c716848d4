// Moving through a replay: by button, key or swipe.

/** @import {Viewer} from "./viewer.js" */
import { find, findInput, make } from "../dom.js";

const SWIPE = 40;

/** @param {Viewer} viewer */
export function attachStepping(viewer) {
  const [deals, scrubber, board] = [findInput("#deal"), findInput("#scrubber"), find("#board")];
  deals.addEventListener("change", () => viewer.goTo(Number(deals.value), 0));
  scrubber.addEventListener("input", () => viewer.goTo(viewer.state.deal, Number(scrubber.value)));
  find("#back").addEventListener("click", () => viewer.step(-1));
  find("#forward").addEventListener("click", () => viewer.step(1));
  find("#flip").addEventListener("click", () =>
    viewer.update({ seat: 1 - viewer.state.seat, retry: undefined }),
  );
  find("#both").addEventListener("click", () =>
    viewer.update({ bothOpen: !viewer.state.bothOpen }),
  );

  addEventListener("keydown", (event) => {
    const isInField =
      event.target instanceof Element && event.target.matches("input, select, textarea");
    if (isInField || event.altKey || event.metaKey || event.ctrlKey) return;
    if (event.key === "ArrowRight") viewer.step(1);
    if (event.key === "ArrowLeft") viewer.step(-1);
  });

  let start = { x: 0, y: 0 };
  board.addEventListener("pointerdown", ({ clientX: x, clientY: y }) => {
    start = { x, y };
  });
  board.addEventListener("pointerup", ({ clientX, clientY }) => {
    const across = clientX - start.x;
    if (Math.abs(across) > Math.max(SWIPE, Math.abs(clientY - start.y)))
      viewer.step(across < 0 ? 1 : -1);
  });

  /** @type {object | undefined} */
  let listed;
  viewer.observe(({ game, deal, move, seat, bothOpen }) => {
    if (listed !== game) {
      listed = game;
      deals.replaceChildren(
        ...game.deals.map((_, i) => make("option", { value: `${i}` }, `Deal ${i + 1}`)),
      );
    }
    const moves = viewer.deal.log.length;
    deals.value = String(deal);
    Object.assign(scrubber, { max: String(moves), value: String(move) });
    find("#both").setAttribute("aria-pressed", String(bothOpen));
    for (const [index, selector] of ["#my-plate", "#rival-plate"].entries()) {
      const side = index ? 1 - seat : seat;
      find(`${selector} .name`).textContent = viewer.names[side];
      find(`${selector} .score`).textContent = String(
        viewer.deal.scores[Number(move === moves)][side],
      );
    }
  });
}
