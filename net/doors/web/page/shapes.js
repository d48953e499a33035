/** Blocks, lines and plain shapes, drawn to the pixel. A font's would leave seams, or turn into emoji. */

/**
 * @typedef {CanvasRenderingContext2D} Context with the ink as its fill and stroke
 * @typedef {{x: number, y: number, width: number, height: number, paper: string}} Box in whole pixels
 */

// From U+2500, the arms up, right, down and left: 1 is light, 2 heavy and 3 double.
const ARMS = `
  0101 0202 1010 2020 0101 0202 1010 2020 0101 0202 1010 2020 0110 0210 0120 0220
  0011 0012 0021 0022 1100 1200 2100 2200 1001 1002 2001 2002 1110 1210 2110 1120
  2120 2210 1220 2220 1011 1012 2011 1021 2021 2012 1022 2022 0111 0112 0211 0212
  0121 0122 0221 0222 1101 1102 1201 1202 2101 2102 2201 2202 1111 1112 1211 1212
  2111 1121 2121 2112 2211 1122 1221 2212 1222 2122 2221 2222 0101 0202 1010 2020
  0303 3030 0310 0130 0330 0013 0031 0033 1300 3100 3300 1003 3001 3003 1310 3130
  3330 1013 3031 3033 0313 0131 0333 1303 3101 3303 1313 3131 3333 0110 0011 1001
  1100 0000 0000 0000 0001 1000 0100 0010 0002 2000 0200 0020 0201 1020 0102 2010`.trim().split(/\s+/);
const DASHED = ["╌╍╎╏", "┄┅┆┇", "┈┉┊┋"]; // in two, three and four
const QUARTERS = [4, 8, 1, 13, 9, 7, 11, 2, 6, 14]; // from U+2596; the bits are in reading order
/** @type {Record<string, number[]>} their corners, in a square from -1 to 1 */
const POLYGONS = {
  "■": [-0.9, -0.9, 0.9, -0.9, 0.9, 0.9, -0.9, 0.9],
  "▪": [-0.55, -0.55, 0.55, -0.55, 0.55, 0.55, -0.55, 0.55],
  "▲": [0, -1, 1, 0.9, -1, 0.9],
  "▼": [0, 1, 1, -0.9, -1, -0.9],
  "▶": [1, 0, -0.9, 1, -0.9, -1],
  "◀": [-1, 0, 0.9, 1, 0.9, -1],
  "◆": [0, -1.1, 1, 0, 0, 1.1, -1, 0],
};

/** False if it is for a font to draw. @param {Context} context @param {string} text @param {Box} box */
export function drawShape(context, text, box) {
  const code = text.length === 1 ? text.charCodeAt(0) : 0;
  if (code >= 0x2580 && code <= 0x259f) drawBlock(context, code - 0x2580, box);
  else if (code >= 0x256d && code <= 0x2570) drawBend(context, ARMS[code - 0x2500], box);
  else if (code >= 0x2571 && code <= 0x2573) drawDiagonals(context, code - 0x2570, box);
  else if (code >= 0x2500 && code <= 0x257f) drawLines(context, text, ARMS[code - 0x2500], box);
  else if (text === "●" || (code && text in POLYGONS)) drawFigure(context, POLYGONS[text], box);
  else return false;
  return true;
}

/** @param {Context} context @param {number} number from U+2580 @param {Box} box */
function drawBlock(context, number, { x, y, width, height }) {
  /** In eighths. @param {number} left @param {number} top @param {number} right @param {number} bottom */
  function fill(left, top, right, bottom) {
    const [x0, x1] = [left, right].map((eighths) => Math.round((eighths * width) / 8));
    const [y0, y1] = [top, bottom].map((eighths) => Math.round((eighths * height) / 8));
    context.fillRect(x + x0, y + y0, x1 - x0, y1 - y0);
  }
  if (number === 0) fill(0, 0, 8, 4);
  else if (number <= 8) fill(0, 8 - number, 8, 8);
  else if (number <= 15) fill(0, 0, 16 - number, 8);
  else if (number === 16) fill(4, 0, 8, 8);
  else if (number <= 19) {
    context.globalAlpha *= (number - 16) / 4;
    fill(0, 0, 8, 8);
  } else if (number === 20) fill(0, 0, 8, 1);
  else if (number === 21) fill(7, 0, 8, 8);
  else {
    [[0, 0], [4, 0], [0, 4], [4, 4]].forEach(([left, top], bit) => {
      if (QUARTERS[number - 22] & (1 << bit)) fill(left, top, left + 4, top + 4);
    });
  }
}

/** A light line's thickness, and where it starts across the cell and down it. @param {Box} box */
function lightLine({ x, y, width, height }) {
  const thin = Math.max(1, Math.round(width / 9));
  return { thin, left: x + ((width - thin) >> 1), top: y + ((height - thin) >> 1) };
}

/** @param {Context} context @param {string} text @param {string} arms @param {Box} box */
function drawLines(context, text, arms, box) {
  const { thin, left, top } = lightLine(box), { x, y, width, height } = box;
  const weights = [...arms].map(Number), dashes = DASHED.findIndex((kind) => kind.includes(text)) + 2;
  /** How far it passes a light line, on each side. @param {number} weight */
  const swell = (weight) => [0, 0, Math.ceil(thin / 2), thin][weight];
  /** @param {Path2D} path @param {number} arm @param {number} side @param {number} overshoot */
  function addArm(path, arm, side, overshoot) {
    const [start, length, middle] = arm % 2 ? [x, width, left] : [y, height, top];
    const [from, to] = arm % 3 ? [middle - overshoot, start + length] : [start, middle + thin + overshoot];
    if (arm % 2) path.rect(from, top - side, to - from, thin + 2 * side);
    else path.rect(left - side, from, thin + 2 * side, to - from);
  }
  const lines = new Path2D(), gaps = new Path2D();
  weights.forEach((weight, arm) => {
    if (weight) addArm(lines, arm, swell(weight), swell(Math.max(weights[(arm + 1) % 4], weights[(arm + 3) % 4])));
    if (weight === 3) addArm(gaps, arm, 0, 0);
  });
  for (let dash = 0; dashes > 1 && dash < dashes; dash++) {
    const step = (weights[1] ? width : height) / dashes, at = Math.round((dash + 0.6) * step);
    if (weights[1]) gaps.rect(x + at, y, Math.round(0.4 * step), height);
    else gaps.rect(x, y + at, width, Math.round(0.4 * step));
  }
  context.fill(lines);
  context.fillStyle = box.paper;
  context.fill(gaps);
}

/** @param {Context} context @param {string} arms @param {Box} box */
function drawBend(context, arms, box) {
  const { thin, left, top } = lightLine(box), [x, y] = [left + thin / 2, top + thin / 2];
  const edge = arms[1] === "1" ? box.x + box.width : box.x;
  context.lineWidth = thin;
  context.beginPath();
  context.moveTo(x, arms[0] === "1" ? box.y : box.y + box.height);
  context.arcTo(x, y, edge, y, Math.abs(edge - x));
  context.stroke();
}

/** @param {Context} context @param {number} which 1 rises, 2 falls @param {Box} box */
function drawDiagonals(context, which, box) {
  const { x, y, width, height } = box;
  context.lineWidth = lightLine(box).thin;
  if (which & 1) context.stroke(new Path2D(`M${x} ${y + height}l${width} ${-height}`));
  if (which & 2) context.stroke(new Path2D(`M${x} ${y}l${width} ${height}`));
}

/** @param {Context} context @param {number[] | undefined} corners none for a disc @param {Box} box */
function drawFigure(context, corners, { x, y, width, height }) {
  const radius = width * 0.47, [middleX, middleY] = [x + width / 2, y + height / 2];
  context.beginPath();
  if (!corners) context.arc(middleX, middleY, radius, 0, 2 * Math.PI);
  for (let at = 0; corners && at < corners.length; at += 2) {
    context.lineTo(middleX + corners[at] * radius, middleY + corners[at + 1] * radius);
  }
  context.fill();
}
