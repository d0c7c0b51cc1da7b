// The journals are read without a browser, from an object that stands in for localStorage.

import assert from "node:assert/strict";
import { test } from "node:test";
import { readJournals } from "../journal.js";

test("a damaged journal does not hide those after it", (t) => {
  /** @type {Record<string, string>} */
  const items = {
    "hedgerow journal damaged": "[{",
    "hedgerow journal whole": JSON.stringify([{ path: "/a.ron", modified: 1, stamp: "whole.1" }]),
  };
  const getItem = (/** @type {string} */ key) => items[key];
  Object.defineProperty(globalThis, "localStorage", { value: { ...items, getItem }, configurable: true });
  const warn = t.mock.method(console, "warn", () => {});

  assert.deepEqual([...readJournals([]).keys()], ["whole"]);
  assert.equal(warn.mock.callCount(), 1);
});
