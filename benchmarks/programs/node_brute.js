const [, ...a] = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/).map(Number);
let best = 0;
for (let start = 0; start < a.length; start++) {
  let end = start + 1;
  while (end < a.length && a[end - 1] < a[end]) end++;
  best = Math.max(best, end - start);
}
console.log(best);
