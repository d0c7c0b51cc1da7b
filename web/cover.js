// What covers the editor while it loads, and when it cannot run.

const FAULT_MARK = "hedgerow-fault";

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @returns {HTMLElementTagNameMap[Name]}
 */
function element(name) {
  return /** @type {HTMLElementTagNameMap[Name]} */ (document.querySelector(name));
}

export class Cover {
  #hasFailed = false;

  /** @param {number} bytes How much more of the program has arrived. */
  advance(bytes) {
    element("progress").value += bytes;
  }

  hide() {
    element("main").hidden = !this.#hasFailed;
  }

  /** @param {string} sentence Why the editor cannot run here. */
  refuse(sentence) {
    element("main").hidden = false;
    element("progress").hidden = true;
    element("p").textContent = sentence;
  }

  /**
   * Tells of the first failure, which a reload may mend.
   * @param {string} sentence
   * @param {string} cause
   */
  fail(sentence, cause) {
    if (this.#hasFailed) {
      return;
    }
    this.#hasFailed = true;
    this.refuse(sentence);
    Object.assign(element("pre"), { hidden: false, textContent: cause });
    Object.assign(element("button"), { hidden: false, onclick: () => location.reload() });
  }

  /**
   * Tells of a fault in the editor. The next start then opens nothing unasked, since that may be what caused it.
   * @param {string} cause
   */
  stop(cause) {
    this.fail("A fault in Hedgerow has stopped it. Reload the page, and it offers your unsaved work back.", cause);
    history.replaceState(FAULT_MARK, "");
  }

  /** @returns {boolean} Whether the last run in this tab ended in a fault. */
  takeFault() {
    const hadFault = history.state === FAULT_MARK;
    history.replaceState(null, "");
    return hadFault;
  }
}
