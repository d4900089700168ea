// The unit line, [COUNT] NAME[, OPTION]..., taken apart to edit. The server judges what it means.

/** Split at `mark`, except inside brackets. */
export function split(text, mark = ",") {
  const pieces = [""];
  let depth = 0;
  for (const letter of text) {
    depth += "([".includes(letter) - ")]".includes(letter);
    if (letter === mark && depth <= 0) pieces.push("");
    else pieces[pieces.length - 1] += letter;
  }
  return pieces.map((piece) => piece.trim()).filter(Boolean);
}

export function parseLine(line) {
  const [head = "", ...options] = split(line);
  const [, count, name] = head.match(/^(\d+)(?: ?[x\u00d7] |[x\u00d7]| +)(\S.*)$/i) ?? [];
  return { count: count ? Number(count) : null, name: name ?? head, options };
}

export const writeLine = ({ count, name, options = [] }) => [count === null || count === undefined ? name : `${count} ${name}`, ...options].join(", ");
