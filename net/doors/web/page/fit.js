/** How many cells a window gets, and how large. */

/** @typedef {{columns: number, lines: number, width: number, height: number}} Fit a cell's size is in device pixels */

const LEAST = [[80, 23], [44, 36]]; // the app's wide layout and its narrow one
const MOST = [240, 80];
const BEST_LINES = 40; // where the cards are large, and the letters still are
const [SMALL_LINE, LARGE_LINE] = [16, 26]; // in CSS pixels
const [SQUAT, SLIM] = [1.7, 2.2]; // a cell's height over its width; the pictures are drawn for 2

/** @param {number} across @param {number} down both in device pixels @param {number} density @returns {Fit} */
export function fit(across, down, density) {
  const wished = Math.min(Math.max(down / BEST_LINES, SMALL_LINE * density), LARGE_LINE * density);
  const [wide, narrow] = LEAST.map(([columns, lines]) => {
    const height = Math.max(2, Math.floor(Math.min(wished, down / lines, (across / columns) * SLIM)));
    // A phone's letters are small, so there they take all the width that they can.
    const usual = height / (height < SMALL_LINE * density ? SQUAT : 2);
    const width = Math.max(1, Math.floor(Math.min(usual, across / columns)));
    return {
      columns: Math.min(Math.floor(across / width), MOST[0]),
      lines: Math.min(Math.floor(down / height), MOST[1]),
      width,
      height,
    };
  });
  return narrow.width * narrow.height > wide.width * wide.height ? narrow : wide;
}
