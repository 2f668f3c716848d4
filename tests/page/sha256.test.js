import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { sha256 } from "../../src/undercut/web/static/js/proof/sha256.js";

test("it agrees with Node's, at every length around the ends of its blocks", () => {
  for (let length = 0; length < 200; length++) {
    for (const text of ["a".repeat(length), "♠".repeat(length)]) {
      assert.deepEqual(sha256(text), [...createHash("sha256").update(text).digest()], text);
    }
  }
});
