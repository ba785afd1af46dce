// Makes a program's class files fit for DuipaiHost, or refuses them.
//
// New classes give a run new static fields, but the JDK's own stay. So a program may name only
// those parts of the JDK in which it can leave nothing behind.

import java.io.*;
import java.nio.ByteBuffer;
import java.nio.file.*;
import java.util.*;
import java.util.regex.Pattern;

final class DuipaiClasses {
    // These match a member, written as java/lang/Math.max.
    private static final Pattern SAFE = Pattern.compile(String.join("|",
            "java/(io|lang|math|nio|nio/charset|text|time|util)/[^/]+",
            "java/util/(concurrent/atomic|function|random|regex|stream)/.+",
            "java/util/concurrent/(Concurrent|ThreadLocalRandom|TimeUnit).+",
            "java/lang/(invoke/(LambdaMetafactory|StringConcatFactory)|runtime/).+",
            "java/(awt/(Point|geom/)|security/SecureRandom).+",
            "\\[.+"));
    private static final Pattern UNSAFE = Pattern.compile(String.join("|",
            "java/lang/System\\.(?!(in|out|err|setIn|setOut|setErr|exit|arraycopy|currentTimeMillis"
                    + "|nanoTime|getProperty|getenv|lineSeparator|identityHashCode|gc)$).+",
            "java/lang/Runtime\\.(?!(getRuntime|\\w+Memory|availableProcessors)$).+",
            "java/lang/Class\\.(?!(desiredAssertionStatus|get\\w*Name|getComponentType)$).+",
            "java/lang/(ClassLoader|IO\\.|Module|Process|SecurityManager|StackWalker|ThreadGroup).+",
            "java/lang/Thread\\$.+|java/util/(ResourceBundle|ServiceLoader).+",
            // By name alone, since a subclass inherits them. The host puts the locale back.
            "(?!java/util/Locale\\.).+\\.(setDefault\\w*|intern|\\w+Virtual\\w*|getAllStackTraces)"));
    private static final Pattern REDIRECTED =
            Pattern.compile("java/lang/System\\.exit|java/io/FileDescriptor\\.(in|out|err)");
    // The tags of a class file's constants, and how many bytes follow each.
    private static final int TEXT = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int FIELD = 9; // the first of three tags for references to members
    private static final int LAST_MEMBER = 11;
    private static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    /** Each class's bytes, by its name. */
    static Map<String, byte[]> read(Path folder) throws IOException {
        Map<String, byte[]> classes = new HashMap<>();
        for (Path file : Files.walk(folder).toArray(Path[]::new)) {
            String[] name = folder.relativize(file).toString().split("\\.class$", -1);
            if (name.length == 2) classes.put(name[0].replace('/', '.'), Files.readAllBytes(file));
        }
        for (Map.Entry<String, byte[]> each : classes.entrySet())
            each.setValue(fitted(each.getValue(), classes.keySet()));
        return classes;
    }

    private static byte[] fitted(byte[] code, Set<String> own) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(code);
        int count = file.getChar(8), end = 10;
        int[] places = new int[count]; // where each constant's bytes begin, after its tag
        String[] texts = new String[count];
        List<Integer> members = new ArrayList<>();
        for (int i = 1; i < count; i++) {
            int tag = code[end], at = places[i] = end + 1;
            end = at + SIZES[tag] + (tag == TEXT ? file.getChar(at) : 0);
            if (tag == TEXT)
                texts[i] = new DataInputStream(new ByteArrayInputStream(code, at, end - at)).readUTF();
            if ("finalize".equals(texts[i])) throw new IOException("it could run after its run");
            if (FIELD <= tag && tag <= LAST_MEMBER) members.add(at);
            if (tag == LONG || tag == DOUBLE) i++;
        }
        for (int at : members) {
            String owner = texts[file.getChar(places[file.getChar(at)])];
            String member = owner + "." + texts[file.getChar(places[file.getChar(at + 2)])];
            boolean isKnown = own.contains(owner.replace('/', '.')) || SAFE.matcher(member).matches();
            if (!isKnown || UNSAFE.matcher(member).matches()) throw new IOException(member);
            if (REDIRECTED.matcher(member).matches()) file.putChar(at, (char) (count + 1));
        }
        // Two more constants name the host's class.
        file.putChar(8, (char) (count + 2));
        ByteArrayOutputStream result = new ByteArrayOutputStream();
        DataOutputStream writer = new DataOutputStream(result);
        writer.write(code, 0, end);
        writer.writeByte(TEXT);
        writer.writeUTF("DuipaiHost");
        writer.writeByte(CLASS);
        writer.writeShort(count);
        writer.write(code, end, code.length - end);
        return result.toByteArray();
    }
}
