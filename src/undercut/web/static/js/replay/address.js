// Keeps the place in the page's address, as ?deal=2&move=7&side=0, for a reload, a link and Back.

/** @import {Replay} from "wire" */
/** @import {Place, State, Viewer} from "./viewer.js" */
import { entryOf } from "../board/log.js";

// In milliseconds. Safari refuses more than 100 changes in 30 seconds.
const WRITE_EVERY = 350;

/**
 * Without a side, it is that of the move's player.
 * @param {Replay} game
 * @param {number} [you]
 * @returns {Place | undefined}
 */
export function placeInAddress(game, you) {
  const query = new URLSearchParams(location.search);
  const [number, move = 0, side] = ["deal", "move", "side"].map((name) =>
    /^\d+$/.test(query.get(name) ?? "") ? Number(query.get(name)) : undefined,
  );
  const deal = (number ?? 0) - 1;
  const log = game.deals[deal]?.log;
  if (!log) return undefined;
  const mover = log[move] ? entryOf(log[move]).seat : undefined;
  const seat = side === 0 || side === 1 ? side : (mover ?? you ?? 0);
  // Not in the address itself, where a link could put moves in the bot's mouth.
  return { deal, move, seat, tried: history.state?.tried?.slice() };
}

/**
 * @param {"pushState" | "replaceState"} how
 * @param {State} state
 */
function write(how, { deal, move, seat, tried }) {
  const depth = (history.state?.depth ?? 0) + Number(how === "pushState");
  history[how](
    { ...history.state, depth, tried },
    "",
    `?deal=${deal + 1}&move=${move}&side=${seat}`,
  );
}

/** @param {Viewer} viewer */
export function attachAddress(viewer) {
  let [timer, writtenAt] = [0, Number.NEGATIVE_INFINITY];
  const keep = () => {
    writtenAt = performance.now();
    write("replaceState", viewer.state);
  };
  viewer.observe((state, before) => {
    const fields = /** @type {const} */ (["deal", "move", "seat", "tried", "isUntouched"]);
    if (state.jumps === before.jumps && fields.every((f) => state[f] === before[f])) return;
    clearTimeout(timer);
    const wait = writtenAt + WRITE_EVERY - performance.now();
    if (state.jumps !== before.jumps) {
      write("replaceState", before);
      write("pushState", state);
    } else if (wait > 0 && state.tried === before.tried) timer = setTimeout(keep, wait);
    else keep();
  });
  addEventListener("popstate", () => {
    clearTimeout(timer);
    const { game, source } = viewer.state;
    const place = history.state?.opened === source.opened && placeInAddress(game, source.you);
    if (place) viewer.goTo(place);
  });
}
