/** The little that the page itself remembers. Where the browser forbids that, it lasts for the visit. */

/** @param {"localStorage" | "sessionStorage"} kind */
function memory(kind) {
  /** @type {Map<string, string>} */
  const unstored = new Map();
  return {
    getItem(/** @type {string} */ name) {
      try {
        return unstored.get(name) ?? window[kind].getItem(name);
      } catch {
        return null;
      }
    },
    setItem(/** @type {string} */ name, /** @type {string} */ value) {
      try {
        window[kind].setItem(name, value);
      } catch {
        unstored.set(name, value);
      }
    },
  };
}

/** For all tabs, and later visits. */
export const remembered = memory("localStorage");
/** For this tab, through a reload. */
export const rememberedHere = memory("sessionStorage");
