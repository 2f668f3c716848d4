// After a cold start the strong bots take a while to load. Their table waits, and says why.

/** @import {Session} from "./session.js" */

const SLOW_AFTER = 3500;

/** @param {Session} session */
export function attachWarming(session) {
  let timer = 0;
  /** @param {number} step */
  async function ask(step) {
    const answer = await session.lookUp("bot");
    if (answer?.warming && session.state?.view.step === step)
      session.update({ isBotWarming: true });
  }
  session.observe(({ view }, before) => {
    if (view.step === before?.view.step) return;
    clearTimeout(timer);
    if (view.turn !== null && view.seats[view.turn].bot)
      timer = setTimeout(ask, SLOW_AFTER, view.step);
  });
}
