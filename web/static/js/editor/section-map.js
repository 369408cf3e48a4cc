// A section's map as a grid of letters that can be painted on.

const WIDE = 4; // letters in a cell, with the wall on its left
const STONE = "###";

export class SectionMap {
  constructor(text) {
    const lines = text.split("\n").filter(Boolean);
    this.rows = Math.floor(lines.length / 2);
    this.columns = Math.floor((lines[0]?.length ?? 0) / WIDE);
    this.letters = lines.map((line) => [...line.padEnd(this.columns * WIDE + 1)]);
  }

  // Plain spaces inside an unbroken wall.
  static blank(rows, columns) {
    const rule = (part) => `${`+${part}`.repeat(columns)}+`;
    const floor = `|${" .  ".repeat(columns).slice(0, -1)}|`;
    const inside = Array(rows)
      .fill(floor)
      .join(`\n${rule("   ")}\n`);
    return new SectionMap([rule("---"), inside, rule("---")].join("\n"));
  }

  toString() {
    return this.letters.map((line) => line.join("").trimEnd()).join("\n");
  }

  has = (row, column) => row >= 0 && row < this.rows && column >= 0 && column < this.columns;

  sign(row, column) {
    const letters = this.letters[2 * row + 1].slice(WIDE * column + 1, WIDE * (column + 1));
    return letters.join("").replaceAll(" ", "");
  }

  paint(row, column, sign) {
    const wasStone = this.sign(row, column) === STONE;
    this.letters[2 * row + 1].splice(WIDE * column + 1, 3, ...sign.padStart(2).padEnd(3));
    for (const [down, across] of [
      [-1, 0],
      [1, 0],
      [0, -1],
      [0, 1],
    ]) {
      const beside =
        this.has(row + down, column + across) && this.sign(row + down, column + across);
      if (sign === STONE || (wasStone && beside && beside !== STONE))
        this.setWall(
          row + Math.max(down, 0),
          column + Math.max(across, 0),
          down !== 0,
          sign === STONE,
        );
    }
  }

  // The wall above that cell, or else the one on its left.
  isWall(row, column, isAbove) {
    return this.letters[2 * row + (isAbove ? 0 : 1)][WIDE * column + (isAbove ? 2 : 0)] !== " ";
  }

  setWall(row, column, isAbove, isThere) {
    if (isAbove) this.letters[2 * row].splice(WIDE * column + 1, 3, ...(isThere ? "---" : "   "));
    else this.letters[2 * row + 1][WIDE * column] = isThere ? "|" : " ";
  }

  *walls() {
    for (let row = 0; row <= this.rows; row++)
      for (let column = 0; column <= this.columns; column++) {
        if (column < this.columns) yield [row, column, true];
        if (row < this.rows) yield [row, column, false];
      }
  }

  // A blank one that keeps the exit, the jail door and the joins.
  emptied() {
    const blank = SectionMap.blank(this.rows, this.columns);
    for (const wall of this.walls())
      if (blank.isWall(...wall)) blank.setWall(...wall, this.isWall(...wall));
    return blank;
  }
}
