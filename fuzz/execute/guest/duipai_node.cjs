// Runs a script again and again in one node, each time in a context of its own.
// Arguments: the script, and the pipes that warm.py describes.
//
// A new context has new JavaScript globals, but node's own objects are shared. So a run gets only
// the parts of them that reading, printing and waiting take. A look at any other ends this host.
"use strict";
const assert = require("assert");
const { Console } = require("console");
const fs = require("fs");
const path = require("path");
const readline = require("readline");
const { Writable } = require("stream");
const util = require("util");
const vm = require("vm");

const [source, asked, answers] = process.argv.slice(2);
const file = fs.realpathSync(source);
const text = fs.readFileSync(file, "utf8").replace(/^\uFEFF/, "").replace(/^#!/, "//");
const wrapped = `(function (exports, require, module, __filename, __dirname) {${text}\n})`;
const script = new vm.Script(wrapped, { filename: file });

const giveUp = () => process.exit(0);
// A context cannot import, and can tell that node's objects descend from classes other than its own.
if (/\b(import\s*\(|instanceof\b|__proto__)|\.constructor\b|PrototypeOf/.test(text)) giveUp();
const pick = (from, names) => Object.fromEntries(names.split(" ").map((name) => [name, from[name]]));

/** What stands in for `real` in one run. */
function only(real, allowed) {
  const get = (own, key) => (key in own || !(key in real) ? own[key] : giveUp());
  return new Proxy(allowed, { get, has: (own, key) => key in own || key in real, ownKeys: giveUp });
}

const MODULES = {
  assert: () => assert,
  fs: () => only(fs, pick(fs, "existsSync fstatSync readFileSync readSync writeFileSync writeSync")),
  os: () => only(require("os"), { EOL: "\n" }),
  readline: () => only(readline, pick(readline, "createInterface")),
  util: () => only(util, pick(util, "format")),
};
const SHARED = pick(globalThis, "Buffer TextDecoder TextEncoder clearImmediate clearInterval clearTimeout queueMicrotask");

// An ordinary global object, where node can make one: hot loops reach it many times faster.
const newGlobal = () => vm.runInContext("this", vm.createContext(vm.constants?.DONT_CONTEXTIFY));
const inEveryContext = new Set(Reflect.ownKeys(newGlobal()));
const withheld = Reflect.ownKeys(globalThis).filter((name) => !inEveryContext.has(name));

const openInput = () => new fs.ReadStream(null, { fd: 0, autoClose: false, fs: { read: fs.read, close: (fd, done) => done() } });

function openOutput(fd) {
  const write = (chunk, encoding, done) => done(void fs.writeSync(fd, chunk));
  return Object.assign(new Writable({ write }), { fd });
}

/** What a run can reach of the shared objects, and all that those hold now. */
const watched = new Set();
for (const root of [
  ...[assert, Buffer, TextDecoder, TextEncoder, Console, Writable, fs.ReadStream, readline.Interface],
  ...[Array, Error, Object, Promise, Function],
])
  for (let each of [root, root.prototype]) for (; each; each = Object.getPrototypeOf(each)) watched.add(each);

function sharedState() {
  const state = [];
  for (const object of watched)
    for (const key of Reflect.ownKeys(object)) {
      const { value, get } = Object.getOwnPropertyDescriptor(object, key);
      state.push(key, get ?? value);
    }
  return state;
}

class Run {
  hasFailed = false;
  printedAtExit = null;
  timers = [];
  exitListeners = [];
  global = newGlobal();

  constructor(words) {
    const run = this;
    const [stdout, stderr] = [1, 2].map(openOutput);
    this.process = only(process, {
      ...pick(process, "hrtime memoryUsage nextTick platform"),
      argv: this.global.Array.of(process.execPath, source, ...words),
      exitCode: undefined,
      exit: (status) => this.exit(status),
      on: (event, listener) => (event === "exit" ? (this.exitListeners.push(listener), this.process) : giveUp()),
      stdout,
      stderr,
      get stdin() {
        return (run.stdin ??= openInput());
      },
      get env() {
        return (run.env ??= { ...process.env });
      },
    });
    this.console = new Console(stdout, stderr);
  }

  start() {
    const [global, started] = [this.global, performance.now()];
    const given = { ...SHARED, global, process: this.process, console: this.console };
    given.performance = only(performance, { now: () => performance.now() - started });
    for (const name of ["setImmediate", "setInterval", "setTimeout"])
      given[name] = (...parts) => this.timers[this.timers.push(globalThis[name](...parts)) - 1];
    for (const name of withheld)
      if (!(name in given)) Object.defineProperty(global, name, { get: giveUp, set: giveUp, configurable: true });
    Object.assign(global, given);
    const modules = new Map([["process", this.process]]);
    const load = (name) => {
      name = name.replace(/^node:/, "");
      if (!modules.has(name)) modules.set(name, Object.hasOwn(MODULES, name) ? MODULES[name]() : giveUp());
      return modules.get(name);
    };
    const main = only(module, { exports: new global.Object(), parent: null });
    const requires = only(require, Object.assign(load, { main }));
    script.runInContext(global).call(main.exports, main.exports, requires, main, file, path.dirname(file));
  }

  /** The script cannot be stopped, so it is unwound. If the run prints after that, it is void. */
  exit(status) {
    this.process.exitCode = status ?? this.process.exitCode;
    this.leave();
    throw new Error("exit");
  }

  leave() {
    for (const listener of this.exitListeners.splice(0)) listener(this.process.exitCode ?? 0);
    this.end(this.process.exitCode);
  }

  end(status) {
    if (this.printedAtExit === null) [this.hasFailed, this.printedAtExit] = [(status ?? 0) !== 0, fs.fstatSync(1).size];
    this.exitListeners = [];
    // By hand, a file on standard input is never closed, so no listener may be told of this.
    this.stdin?.removeAllListeners().on("error", () => {}).destroy();
    for (const timer of this.timers.splice(0)) ("refresh" in timer ? clearTimeout : clearImmediate)(timer);
  }

  isClean() {
    return !this.hasFailed && this.printedAtExit === fs.fstatSync(1).size;
  }
}

const untouched = sharedState();
const request = Buffer.alloc(1 << 16);
let run = null;

function next() {
  run?.leave();
  const state = sharedState();
  if (state.length !== untouched.length || !state.every((each, at) => Object.is(each, untouched[at]))) giveUp();
  // Whatever the end of a run has set going must be over before the next run begins.
  setImmediate(() => {
    fs.writeSync(+answers, !run || run.isClean() ? "\0" : "\x01");
    const line = request.toString("latin1", 0, fs.readSync(+asked, request));
    if (!line.endsWith("\n")) giveUp();
    run = new Run(line.slice(0, -1).split("\0").slice(1));
    run.start();
  });
}

process.on("uncaughtException", () => (run ? run.end(1) : giveUp()));
// It comes whenever node has nothing left to wait for, and by hand would exit.
process.on("beforeExit", next);
