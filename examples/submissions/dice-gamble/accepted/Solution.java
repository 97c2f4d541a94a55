import java.util.Scanner;

/** Works back from the last throw. Only the last two faces and the throws left matter. */
public class Solution {
  public static void main(String[] args) {
    int n = new Scanner(System.in).nextInt();
    // The value of throwing again after faces a and b. With no throw left it is 0.
    double[][] again = new double[7][7];
    for (int left = 1; left <= n - 2; left++) {
      double[][] earlier = new double[7][7];
      for (int a = 1; a <= 6; a++) {
        for (int b = 1; b <= 6; b++) {
          for (int c = 1; c <= 6; c++) {
            earlier[a][b] += Math.max(prize(a, b, c), again[b][c]) / 6;
          }
        }
      }
      again = earlier;
    }
    double sum = 0;
    for (int a = 1; a <= 6; a++) {
      for (int b = 1; b <= 6; b++) {
        sum += again[a][b];
      }
    }
    System.out.println(sum / 36);
  }

  private static int prize(int a, int b, int c) {
    if (a == b && b == c) {
      return 10000 + 1000 * a;
    }
    if (a == b || a == c) {
      return 1000 + 100 * a;
    }
    return b == c ? 1000 + 100 * b : 100 * Math.max(a, Math.max(b, c));
  }
}
