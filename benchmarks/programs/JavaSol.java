import java.io.*;
import java.util.*;

public class JavaSol {
    static int[] run = new int[200005];

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
        int n = Integer.parseInt(in.readLine().trim()), last = 0, best = 0;
        StringTokenizer tokens = new StringTokenizer(in.readLine());
        for (int i = 1; i <= n; i++) {
            int x = Integer.parseInt(tokens.nextToken());
            run[i] = x > last ? run[i - 1] + 1 : 1;
            best = Math.max(best, run[i]);
            last = x;
        }
        out.println(best);
        out.close();
    }
}
