// Told by its input what to do. See test_paths.py. It names nothing that a warm JVM refuses.
import java.io.*;
import java.util.*;

public class Main {
    static int counter;
    static int[] large = new int[100000];
    static List<byte[]> held = new ArrayList<>();

    static int deep(int n) { return n == 0 ? 0 : deep(n - 1) + 1; }

    static void pause(long milliseconds) {
        try { Thread.sleep(milliseconds); } catch (InterruptedException e) { }
    }

    public static void main(String[] words) throws Exception {
        String word = "";
        int c;
        while ((c = System.in.read()) > ' ') word += (char) c;
        PrintStream out = System.out;
        switch (word) {
            case "state":
                int locale = Locale.getDefault() == Locale.ITALY ? 2 : 1;
                Locale.setDefault(Locale.ITALY);
                out.print(++counter + " " + ++large[1234] + " " + locale + " 1\n");
                System.setOut(System.err);
                break;
            case "echo": out.write(c); System.in.transferTo(out); out.flush(); break;
            case "args": for (String each : words) out.print("[" + each + "]"); break;
            case "buffered": { PrintWriter w = new PrintWriter(out); w.print("kept"); w.close(); break; }
            case "closed": out.print("early"); System.in.close(); out.close(); System.err.close(); break;
            case "litter": out.print(new File("left").createNewFile() ? 0 : 1); break;
            case "clock": out.print(1); break;
            case "thread": new Thread(() -> { pause(20); out.print("joined"); }).start(); break;
            case "deep": out.print(deep(200000)); break;
            case "spin": while (true) counter++;
            case "sleep": pause(100000); break;
            case "spike": case "plateau": held.add(new byte[150 << 20]); break;
            case "hog": while (true) held.add(new byte[1 << 20]);
            case "flood": while (!out.checkError()) out.println("flooding the output".repeat(99)); break;
            case "crash": throw new IllegalStateException("last words");
            case "fail": System.exit(3);
        }
    }
}
