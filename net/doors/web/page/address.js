/** The address's fragment: the code of the table to go to, and then of the one that the player is at. */

const MOST_CODE_CHARS = 32;

export const wantedTable = () => location.hash.replace(/[^a-z0-9]/gi, "").slice(0, MOST_CODE_CHARS);

/** The link to the other page, plain or drawn, leads to the same table. @param {string} code */
export function showTable(code) {
  history.replaceState(null, "", code ? `#${code}` : location.pathname);
  for (const link of document.links) link.hash = code;
}
