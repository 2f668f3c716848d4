// The form that takes a record or an export, and the way back to it from a replay.

import { find, findInput, showText } from "../dom.js";
import { listGames } from "./choosing.js";
import { gamesIn, isExport } from "./export.js";

/**
 * Unlike `Blob.text`, this heeds a byte-order mark.
 * @param {Blob} file
 * @returns {Promise<string>}
 */
const textOf = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result ?? ""));
    reader.onerror = () => reject(new Error("This browser couldn't read that file."));
    reader.readAsText(file);
  });

/**
 * @param {number} maxBytes
 * @param {(record: Blob, seat: number) => Promise<void>} replay
 * @param {(isShown: boolean) => void} showReplay
 */
export function attachOpening(maxBytes, replay, showReplay) {
  const [chooser, button, problem] = [findInput("#file"), find("#open-text"), find("#problem")];
  let isBusy = false;
  /** @type {HTMLElement | undefined} */
  let cameFrom;

  /**
   * @param {HTMLElement} beside Any failure is told after this, where the eye is.
   * @param {() => Promise<void>} work
   */
  async function attempt(beside, work) {
    if (isBusy) return;
    isBusy = true;
    showText(problem, "");
    try {
      await work();
    } catch (error) {
      beside.after(problem);
      showText(problem, /** @type {Error} */ (error).message);
      problem.scrollIntoView({ block: "nearest" });
    }
    isBusy = false;
  }

  /**
   * @param {Blob} record
   * @param {number} seat
   * @param {HTMLElement} control
   */
  async function openRecord(record, seat, control) {
    if (record.size > maxBytes) {
      throw new Error(`A record can be at most ${maxBytes.toLocaleString("en")} bytes.`);
    }
    await replay(record, seat);
    cameFrom = control;
    history.pushState({ isReplay: true }, "");
    scrollTo(0, 0);
    find("#leave").focus();
  }

  /**
   * @param {Blob} file
   * @param {HTMLElement} control
   */
  const open = (file, control) =>
    attempt(button, async () => {
      // It may be in the list that is about to go.
      button.after(problem);
      find("#choosing").hidden = true;
      if (!isExport(await textOf(file.slice(0, 200)))) return openRecord(file, 0, control);
      listGames(gamesIn(await textOf(file)), ({ record, seat }, row) =>
        attempt(row, () => openRecord(new Blob([record]), seat, row)),
      );
    });

  chooser.addEventListener("change", async () => {
    if (chooser.files?.[0]) await open(chooser.files[0], chooser);
    // So that the same file, once mended, can be chosen again.
    chooser.value = "";
  });
  button.addEventListener("click", () => open(new Blob([findInput("#text").value]), button));

  find("#leave").addEventListener("click", ({ detail }) => {
    // The second half of a double tap would leave the page, and lose the list.
    if (detail < 2 && history.state?.isReplay) history.back();
  });
  addEventListener("popstate", ({ state }) => {
    // After a reload there is no replay to go forward to.
    const isReplay = Boolean(state?.isReplay && cameFrom);
    showReplay(isReplay);
    if (!isReplay) cameFrom?.focus();
  });
}
