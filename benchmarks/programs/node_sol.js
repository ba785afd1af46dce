const lines = [];
require("readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => lines.push(line))
  .on("close", () => {
    let [best, run, last] = [0, 0, 0];
    for (const x of lines[1].split(" ").map(Number)) {
      run = x > last ? run + 1 : 1;
      best = Math.max(best, run);
      last = x;
    }
    process.stdout.write(best + "\n");
  });
