"""A warm JVM or node must do what a new one does, whatever the runs before it did."""

import os

import pytest

from fuzz.execute.build import build
from fuzz.execute.resolve import Resolver
from fuzz.model.programs import Role
from tests.execute.test_as_by_hand import INPUT, by_hand, seen
from tests.support import PROBLEM, needs, wait_for

# Those that begin with "cold" need not be served warm.
JAVA = {
    "scanner": "Scanner s = new Scanner(System.in); out.println(s.nextInt() + s.nextInt());",
    "reader": "new BufferedReader(new InputStreamReader(System.in)).lines().forEach(out::println);",
    "descriptors": "PrintWriter w = new PrintWriter(new FileOutputStream(FileDescriptor.out));"
    " w.print(new DataInputStream(new FileInputStream(FileDescriptor.in)).read()); w.close();",
    "unflushed": 'new PrintWriter(out).print("lost"); out.write(65);',
    "statics": 'out.printf("%d %.2f", ++count, 0.5); Locale.setDefault(Locale.FRANCE);',
    "concatenation": 'Runnable r = () -> out.print("x" + count++ + new BigInteger("7").pow(30)); r.run();',
    "exit": "out.print(1); System.exit(0); out.print(2);",
    "exit_in_thread": 'new Thread(null, () -> { out.print(1); System.exit(0); }, "", 1 << 26).start();',
    "late_thread": "Thread m = Thread.currentThread();"
    " new Thread(() -> { while (m.isAlive()) Thread.yield(); out.print(1); }).start();",
    "assertion": "assert count > 5; out.print(System.getProperty(\"line.separator\"));",
    "cold_finally": "try { System.exit(0); } finally { out.print(1); }",
    "cold_caught": "try { System.exit(4); } catch (Throwable t) { System.exit(0); }",
    "cold_join": "Thread t = new Thread(() -> System.exit(0)); t.start(); t.join(); out.print(1);",
    "cold_dead_thread": "new Thread(() -> { throw new Error(); }).start();",
    "cold_daemon": "Thread t = new Thread(() -> { try { Thread.sleep(700); } catch (Exception e) {}"
    " System.out.print(1); }); t.setDaemon(true); t.start();",
    "cold_uncaught": "out.print(1); out.print(1 / count);",
}  # fmt: skip
JAVA_HEAD = """
import java.io.*; import java.math.*; import java.util.*;
class Main { static int count; public static void main(String[] a) throws Exception {
PrintStream out = System.out; switch (System.in.read()) {
"""
# With what each prints in a new JVM. A host refuses a whole program, so each needs its own.
LEAKY_JAVA = {
    "property": ('out.print(System.setProperty("seen", "1"));', b"null"),
    "reflection": ('out.print(System.class.getMethod("setProperty", String.class, String.class)'
    '.invoke(null, "seen", "1"));', b"null"),
    "hook": ("Runtime.getRuntime().addShutdownHook(new Thread(() -> out.print(1)));", b"1"),
    "inherited": ("class T extends Thread {} out.print(T.getDefaultUncaughtExceptionHandler() == null);"
    " T.setDefaultUncaughtExceptionHandler((t, e) -> {});", b"true"),
}  # fmt: skip
READLINE = 'const r = require("readline").createInterface({input: process.stdin, output: process.stdout, terminal: false});'
JAVASCRIPT = {
    "file": 'console.log(require("fs").readFileSync("/dev/stdin", "utf8").split("\\n"))',
    "descriptor": '#!/usr/bin/env node\nconsole.log(require("node:fs").readFileSync(0).toString())',
    "lines": READLINE + 'r.on("line", l => console.log(l)).on("close", () => console.log("end"))',
    "iterated": READLINE + "(async () => { for await (const l of r) console.log(l) })()",
    "closed_early": READLINE + 'r.on("line", l => { console.log(l); r.close() })',
    "data": 'let t = ""; process.stdin.resume(); process.stdin.setEncoding("utf8");'
    'process.stdin.on("data", d => t += d).on("end", () => console.log(t))',
    "printing": 'console.log([1, [2n, {a: -0}]], new Map([[1, 2]]), new Int8Array(2), "%d", 1.5)',
    "globals": "count = (typeof count == 'undefined' ? 0 : count) + 1; global.Math.x = -~Math.x; console.log(count, Math.x)",
    "prototypes": 'console.log(typeof [].last); Array.prototype.last = function () { return this.at(-1) }; console.log("a b".split(" ").last())',
    "patched": "const log = console.log; console.log = x => log(x + 1); console.log(1)",
    "main": "if (require.main === module) console.log(this === module.exports, process.argv.length)",
    "order": "setTimeout(() => console.log(3)); Promise.resolve().then(() => console.log(2)); console.log(1)",
    "exit": "setTimeout(() => console.log(2), 1); console.log(1); process.exit(0)",
    "exit_on_line": READLINE + 'r.on("line", l => { console.log(l); process.exit() })',
    "unreferenced": "setInterval(() => console.log(1), 300).unref()",
    "on_exit": "process.on('exit', s => console.log(s)); console.log(performance.now() < 5000)",
    "on_early_exit": "process.on('exit', s => console.log(s)); process.exit()",
    "never_closed": "process.stdin.on('close', () => console.log(1)).resume()",
    "cold_tick_on_exit": "process.on('exit', () => process.nextTick(() => console.log(1)))",
    "cold_exit_false": "console.log(1); process.exit(false)",
    "cold_failing_on_exit": "process.on('exit', () => { process.exitCode = 4 })",
    "cold_throwing_on_exit": "process.on('exit', () => { throw 1 })",
    "cold_instanceof": "console.log(require('fs').readFileSync(0) instanceof Uint8Array)",
    "cold_constructor": "console.log(process.env.constructor === Object)",
    "cold_caught": "try { process.exit(0) } catch { console.log(1) }",
    "cold_exit_code": "process.exitCode = 3",
    "cold_rejected": "(async () => { throw 1 })()",
    "cold_shared": "console.log(Buffer.prototype.x = -~Buffer.prototype.x)",
    "cold_emitter": "const p = Object.getPrototypeOf(process.stdin); console.log(p.x = -~p.x)",
    "cold_sniffing": "console.log(typeof structuredClone, typeof process.cwd, typeof window)",
    "cold_module": 'console.log(require("path").basename(__filename))',
    "cold_import": 'import("fs").then(() => console.log(1), () => console.log(2))',
}  # fmt: skip


def held_to(way, result, text, source, must_be_warm):
    """A run that is served warm has no memory of its own to report."""
    runs = way.runs(text, text, text, source=source, seconds=20, memory=512 << 20)
    assert seen(runs) == {result}, source.name + text
    assert not must_be_warm or any(not run.memory for run in runs), source.name + text


def java_source(way, cases):
    (way.folder / "Main.java").write_text(JAVA_HEAD + cases + "}}}")
    return way.folder / "Main.java"


def in_a_new_jvm(source, text):
    """By hand, but from the classes that duipai has compiled."""
    *_, classes, main = build(Resolver(source.parent)(source.name, Role.SOLVER)).command
    return by_hand(["java", "-cp", classes, main], text, source.parent)


@pytest.mark.parametrize("way", ["warm.java"], indirect=True)
def test_java(way):
    cases = "".join(f"case {65 + n}: {{ {body} }} break;\n" for n, body in enumerate(JAVA.values()))
    source = java_source(way, cases)
    for number, name in enumerate(JAVA):
        text = chr(65 + number) + INPUT.removesuffix("中\n")
        if name == "descriptors":  # System.in has read ahead, to the end.
            text = text[:1]
        held_to(way, in_a_new_jvm(source, text), text, source, not name.startswith("cold"))


@pytest.mark.parametrize("way", ["warm.java"], indirect=True)
@pytest.mark.parametrize("name", LEAKY_JAVA)
def test_java_that_could_change_the_jdk(way, name):
    body, output = LEAKY_JAVA[name]
    held_to(way, (0, output), "", java_source(way, "default: " + body), False)


@pytest.mark.parametrize("way", ["warm.java"], indirect=True)
def test_java_25(way, monkeypatch):
    if not (folder := os.environ.get("DUIPAI_TEST_JAVA_25")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("DUIPAI_TEST_JAVA_25 is not set")
    monkeypatch.setenv("PATH", folder + os.pathsep + os.environ["PATH"])
    source = java_source(way, "default: out.print(++count); out.write(65); System.exit(0);")
    held_to(way, in_a_new_jvm(source, ""), "", source, True)


@pytest.mark.parametrize("way", ["warm.js"], indirect=True)
def test_javascript(way):
    for name, text in JAVASCRIPT.items():
        source = way.folder / f"{name}.js"
        source.write_text(text)
        result = by_hand(["node", source], INPUT, way.folder)
        held_to(way, result, INPUT, source, not name.startswith("cold"))
        way.runners.close()


def test_a_busy_host_dies_with_its_worker(project):
    needs("node")
    project.sum_problem()
    # Only in a host does `process.stdout` lack this.
    project.write("a.js", "while (!process.stdout._type); console.log(0)")
    project.start("a.js", *PROBLEM, "--seeds", "1-9999", "--time-limit", "600", "-j", "1")
    host, *_ = wait_for(
        lambda: [p for p in project.running("duipai_node") if sum(p.cpu_times()) > 0.6]
    )
    host.parent().kill()
    assert wait_for(lambda: host not in project.running("duipai_node"), 5)
