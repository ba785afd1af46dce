let state = Number(process.argv[2]);
const upTo = (most) => ((state = (state * 48271) % 2147483647) % most) + 1;
const n = upTo(100);
console.log(n);
console.log(Array.from({ length: n }, () => upTo(20)).join(" "));
