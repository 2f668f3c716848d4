// What this browser remembers. Where storage is blocked, it lasts until the page closes.

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(key, otherwise) {
  try {
    return (
      unsaved.get(key) ?? JSON.parse(localStorage.getItem(`undercut.${key}`) ?? "null") ?? otherwise
    );
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function keep(key, value) {
  try {
    localStorage.setItem(`undercut.${key}`, JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
  }
}

const RECENT_TABLES = 30;

/**
 * @template T
 * @param {string} key
 * @param {string} table
 * @param {T} otherwise
 * @returns {T}
 */
export const recallFor = (key, table, otherwise) =>
  new Map(recall(key, [])).get(table) ?? otherwise;

/**
 * Only the most recent tables are remembered.
 * @param {string} key
 * @param {string} table
 * @param {unknown} value
 */
export function keepFor(key, table, value) {
  /** @type {[string, unknown][]} */
  const kept = recall(key, []);
  const others = kept.filter(([id]) => id !== table);
  keep(key, [...others, [table, value]].slice(-RECENT_TABLES));
}
