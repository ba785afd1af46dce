import java.util.Scanner;

public class JavaBrute {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), best = 0;
        int[] a = new int[n];
        for (int i = 0; i < n; i++) a[i] = in.nextInt();
        for (int start = 0; start < n; start++) {
            int end = start + 1;
            while (end < n && a[end - 1] < a[end]) end++;
            best = Math.max(best, end - start);
        }
        System.out.println(best);
    }
}
