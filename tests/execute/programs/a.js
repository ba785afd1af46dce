// Told by its input what to do. See test_paths.py.
const fs = require("fs");
const byte = Buffer.alloc(1);
let word = "";
while (fs.readSync(0, byte) && byte[0] > 32) word += byte;
const print = (text) => process.stdout.write(`${text}`);
const deep = (n) => (n ? deep(n - 1) + 1 : 0);
const bump = (object) => (object.bumps = Object.hasOwn(object, "bumps") ? object.bumps + 1 : 1);
const sleeper = (detached) => {
  const child = require("child_process").spawn("sleep", ["100"], { detached, stdio: "ignore" });
  child.unref();
  print(child.pid);
};
const held = [];

if (word == "state") console.log(bump(globalThis), bump(Array.prototype), bump(fs), bump(process));
if (word == "echo") print(byte), process.stdout.write(fs.readFileSync(0));
if (word == "args") process.argv.slice(2).forEach((each) => print(`[${each}]`));
if (word == "buffered") process.on("exit", () => print("kept"));
if (word == "closed") print("early"), [0, 1, 2].forEach((fd) => fs.closeSync(fd));
if (word == "litter") print(+fs.existsSync("left")), fs.writeFileSync("left", "");
if (word == "clock") print(+(process.cpuUsage().user < 500000));
if (word == "thread") setTimeout(print, 20, "joined");
if (word == "deep") print(deep(200000));
if (word == "spin") for (;;);
if (word == "sleep") setTimeout(print, 100000);
if (word == "spike" || word == "plateau") held.push(Buffer.alloc(200 << 20, 1));
if (word == "hog") for (;;) held.push(Buffer.alloc(1 << 20, 1));
if (word == "flood") for (;;) fs.writeSync(1, "flooding the output".repeat(99));
if (word == "crash") throw new RangeError("last words");
if (word == "fail") process.exit(3);
if (word == "child" || word == "daemon") sleeper(word == "daemon");
