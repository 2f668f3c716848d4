import assert from "node:assert/strict";
import { test } from "node:test";
import { Store } from "../../src/undercut/web/static/js/table/store.js";

test("observers see the same states in any order, though one of them updates", () => {
  for (const updaterFirst of [true, false]) {
    const [store, seen] = [new Store(), []];
    const updater = ({ n }) => n === 1 && store.update({ n: 2 });
    const watcher = ({ n }, before) => seen.push([before?.n, n]);
    store.afterDrawing(({ n }) => seen.push(`drawn ${n}`));
    for (const each of updaterFirst ? [updater, watcher] : [watcher, updater]) store.observe(each);
    store.become({ n: 1 });
    assert.deepEqual(seen, [[undefined, 1], "drawn 1", [1, 2], "drawn 2"]);
  }
});

test("an observer that throws once doesn't freeze the page", () => {
  const [store, seen] = [new Store(), []];
  store.observe(({ n }) => seen.push(n) && assert.notEqual(n, 1));
  assert.throws(() => store.become({ n: 1 }));
  store.update({ n: 2 });
  assert.deepEqual(seen, [1, 2]);
});
