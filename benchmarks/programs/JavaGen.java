import java.util.Random;

public class JavaGen {
    public static void main(String[] args) {
        Random random = new Random(Long.parseLong(args[0]));
        int n = random.nextInt(100) + 1;
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < n; i++) line.append(random.nextInt(20) + 1).append(' ');
        System.out.println(n);
        System.out.println(line.toString().trim());
    }
}
