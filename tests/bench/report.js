export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function figure(value) {
  return Number(value.toPrecision(3)).toLocaleString("en");
}

export function printTable(header, rows) {
  for (const cells of [header, header.map(() => "---"), ...rows]) console.log(`| ${cells.join(" | ")} |`);
}
