// Runs a Java program again and again in one JVM, each time with classes of its own.
// Arguments: the folder of its classes, the class to start, and the pipes that warm.py describes.

import java.io.*;
import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;

public final class DuipaiHost {
    // What DuipaiClasses puts in the place of FileDescriptor's fields and of System.exit.
    public static FileDescriptor in, out, err;

    /** A thread cannot be stopped, so it is unwound. If the run prints after that, it is void. */
    public static synchronized void exit(int status) {
        if (printedAtExit < 0) {
            hasFailed |= status != 0;
            printedAtExit = OUTPUT.length();
        }
        throw new Error("exit");
    }

    private static synchronized void noteCrash() {
        hasFailed |= printedAtExit < 0;
    }

    private static final File OUTPUT = new File("/proc/self/fd/1");
    private static final ThreadGroup THREADS = new ThreadGroup("main") {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            noteCrash();
        }
    };
    private static boolean hasFailed;
    private static long printedAtExit;

    public static void main(String[] words) throws Exception {
        try {
            serve(DuipaiClasses.read(Paths.get(words[0])), words[1], words[2], words[3]);
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    private static void serve(Map<String, byte[]> classes, String start, String asked, String answers)
            throws Exception {
        BufferedReader requests = new BufferedReader(new FileReader("/proc/self/fd/" + asked));
        OutputStream replies = new FileOutputStream("/proc/self/fd/" + answers);
        Locale general = Locale.getDefault();
        Locale display = Locale.getDefault(Locale.Category.DISPLAY);
        Locale format = Locale.getDefault(Locale.Category.FORMAT);
        // The JDK's own maker of System.out, so that what is left unflushed is lost as by hand.
        Method printer = Arrays.stream(System.class.getDeclaredMethods())
                .filter(method -> method.getName().equals("newPrintStream")).findAny().get();
        printer.setAccessible(true);
        String encoding = System.getProperty("stdout.encoding");
        replies.write(0);
        for (String line; (line = requests.readLine()) != null; ) {
            String[] parts = line.split("\0", -1);
            try (FileInputStream input = new FileInputStream("/proc/self/fd/0");
                    FileOutputStream output = new FileOutputStream(OUTPUT);
                    FileOutputStream errors = new FileOutputStream("/proc/self/fd/2")) {
                in = input.getFD();
                out = output.getFD();
                err = errors.getFD();
                System.setIn(new BufferedInputStream(input));
                System.setOut((PrintStream) printer.invoke(null, output, encoding));
                System.setErr((PrintStream) printer.invoke(null, errors, encoding));
                hasFailed = false;
                printedAtExit = -1;
                run(new Loader(classes), start, Arrays.copyOfRange(parts, 1, parts.length));
            }
            Locale.setDefault(general);
            Locale.setDefault(Locale.Category.DISPLAY, display);
            Locale.setDefault(Locale.Category.FORMAT, format);
            replies.write(hasFailed || (printedAtExit >= 0 && printedAtExit != OUTPUT.length()) ? 1 : 0);
        }
    }

    private static void run(Loader loader, String start, String[] arguments) throws Exception {
        Method main = loader.loadClass(start).getMethod("main", String[].class);
        if (!Modifier.isStatic(main.getModifiers())) throw new NoSuchMethodException();
        main.setAccessible(true);
        Runnable call = () -> {
            try {
                Class.forName(start, true, loader);
                main.invoke(null, (Object) arguments);
            } catch (Throwable error) {
                noteCrash();
            }
        };
        Thread[] alive = {new Thread(THREADS, call, "main")};
        alive[0].start();
        do {
            if (alive[0].isDaemon()) throw new IllegalStateException("a thread would live on");
            alive[0].join();
        } while (THREADS.enumerate(alive) > 0);
    }

    private static final class Loader extends ClassLoader {
        private final Map<String, byte[]> classes;

        Loader(Map<String, byte[]> classes) {
            this.classes = classes;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] code = classes.get(name);
            if (code == null) return getParent().loadClass(name);
            synchronized (this) {
                Class<?> known = findLoadedClass(name);
                return known != null ? known : defineClass(name, code, 0, code.length);
            }
        }
    }
}
